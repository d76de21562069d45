//! The search of one part of a graph, as a watcher of the whole graph sees it.

use std::any::Any;
use std::sync::Arc;

use super::question::Question;
use crate::problems::color::Colouring;
use crate::problems::color::subgraph::Subgraph;
use crate::search::{Event, Observer, Search, Step};

struct Widened {
    outer: Search,
    question: Arc<Question>,
    part: usize,
}

/// The settings for searching a part, whose observer hears of the whole graph's vertices.
pub(super) fn widened(outer: &Search, question: &Arc<Question>, part: usize) -> Search {
    let observer = Widened { outer: outer.clone(), question: question.clone(), part };
    outer.clone().observed(Some(Arc::new(observer)))
}

impl Widened {
    fn subgraph(&self) -> &Subgraph {
        &self.question.parts[self.part].subgraph
    }
}

impl Observer for Widened {
    fn notice(&self, event: Event<'_>) {
        let Event::Step(step) = event else { return self.outer.tell(event) };
        let snapshot = &|| {
            let mut whole = self.question.given.clone();
            self.subgraph().scatter((step.snapshot)()?.downcast_ref::<Colouring>()?, &mut whole);
            Some(Box::new(whole) as Box<dyn Any>)
        };
        self.outer.tell(Event::Step(Step { snapshot, ..step }));
    }

    fn follows_steps(&self) -> bool {
        true
    }

    fn wants_story(&self) -> bool {
        self.outer.wants_story()
    }

    fn name(&self, vertex: u32) -> String {
        self.outer.name(self.subgraph().widen(&[vertex])[0])
    }
}
