//! An exam timetable as a constraint model: `cargo run --release --example model`.

use queenside::model::{Model, Relation};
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
    model.linear([(1, slots[5])], Relation::Equal, 1);
    let (difference, gap) = (model.sum([(1, slots[0]), (-1, slots[2])]), model.int_var(2..=5));
    model.abs(difference, gap);

    let last = model.int_var(0..=5);
    model.maximum(slots, last);
    model.minimize(last + 1);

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
