//! An exam timetable as a constraint model: `cargo run --release --example model`.

use queenside::model::{Expr, Model};
use queenside::{Error, Search};

const SEATS: i64 = 120;
const STUDENTS: [i64; 8] = [70, 45, 60, 30, 55, 80, 25, 40];
const COURSES: [[usize; 3]; 4] = [[0, 1, 2], [2, 3, 4], [4, 5, 6], [0, 5, 7]];

fn main() -> Result<(), Error> {
    let mut model = Model::new();
    let slots = STUDENTS.map(|_| model.int_var(0..=5));

    // The exams of one course are at different times, and the hall holds everyone.
    for course in COURSES {
        model.all_different(course.map(|exam| slots[exam]));
    }
    let seated = [(); 6].map(|()| model.int_var(0..=SEATS));
    model.bin_packing(slots.into_iter().zip(STUDENTS), seated);

    // Exam 5 is fixed, and a free slot lies between exams 0 and 2.
    model.add(slots[5].equals(1) & (slots[0] - slots[2]).abs().at_least(2));
    model.minimize(Expr::maximum(slots) + 1);

    let answer = queenside::solve(&model, &Search::new())?;
    if let Some(bounds) = &answer.bounds {
        println!("{} slots; proved optimal: {}", bounds.best, bounds.optimal);
    }
    if let Some(timetable) = answer.solution() {
        println!("{:?}", slots.map(|slot| timetable.value(slot)));
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
