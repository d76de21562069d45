//! Fits exams into the fewest sittings: `cargo run --release --example color`.

use queenside::{Coloring, Error, Graph, Search};

fn main() -> Result<(), Error> {
    // An edge joins two exams that share a student.
    let clashes = Graph::from_names([
        ("algebra", "botany"),
        ("botany", "chemistry"),
        ("chemistry", "drama"),
        ("drama", "economics"),
        ("economics", "algebra"),
    ])?;

    let answer = queenside::solve(&Coloring::new(clashes.clone()), &Search::new())?;
    if let Some(bounds) = &answer.bounds {
        println!("{} sittings; proved optimal: {}", bounds.best, bounds.optimal);
    }
    for (exam, sitting) in clashes.vertices().zip(answer.solution().unwrap_or_default()) {
        println!("{}: sitting {sitting}", clashes.name(exam).unwrap_or_default());
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
