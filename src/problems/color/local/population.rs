//! HEAD (Moalic and Gondran): two parents, replaced in each generation by their two repaired
//! children. Now and then a champion of the past comes back, to keep the parents apart.

use crate::problems::color::{Colour, Colouring, UNCOLOURED};
use crate::rng::Rng;
use crate::search::repair::Chooser;

const GENERATIONS_PER_CYCLE: u64 = 10;

/// The best state of one attempt.
#[derive(Clone, Default)]
pub(super) struct Attempt {
    pub(super) colours: Colouring,
    pub(super) conflicts: u64,
}

pub(super) struct Population {
    k: Colour,
    /// The first generation comes from uncoloured parents.
    parents: [Colouring; 2],
    first_child: Option<Colouring>,
    /// The best attempts of this cycle and of the one before.
    champion: Option<Attempt>,
    veteran: Option<Attempt>,
    generation: u64,
}

impl Population {
    pub(super) fn new(order: usize, k: Colour) -> Self {
        let parents = [(); 2].map(|()| vec![UNCOLOURED; order]);
        Self { k, parents, first_child: None, champion: None, veteran: None, generation: 0 }
    }

    /// Takes the result of an attempt, and gives the colouring that the next begins with.
    pub(super) fn breed(&mut self, child: Attempt, rng: &mut Rng) -> Colouring {
        if self.champion.as_ref().is_none_or(|champion| child.conflicts <= champion.conflicts) {
            self.champion = Some(child.clone());
        }
        let Some(sibling) = self.first_child.take() else {
            self.first_child = Some(child.colours);
            let [second, first] = &self.parents;
            if first.contains(&UNCOLOURED) {
                return first.clone();
            }
            return self.filled(cross([first, second], self.k, rng), rng);
        };
        self.parents = [sibling, child.colours];
        self.generation += 1;
        if self.generation.is_multiple_of(GENERATIONS_PER_CYCLE)
            && let Some(veteran) = std::mem::replace(&mut self.veteran, self.champion.take())
        {
            self.parents[rng.below(2)] = veteran.colours;
        }
        let next = cross([&self.parents[0], &self.parents[1]], self.k, rng);
        // Parents that agree on every class have nothing more to give.
        if !next.contains(&UNCOLOURED) {
            *self = Self::new(next.len(), self.k);
            return self.parents[0].clone();
        }
        self.filled(next, rng)
    }

    /// Random colours keep a child further from its parents than the cheapest would.
    fn filled(&self, mut child: Colouring, rng: &mut Rng) -> Colouring {
        let gaps = child.iter_mut().filter(|colour| **colour == UNCOLOURED);
        gaps.for_each(|colour| *colour = rng.below(self.k as usize) as Colour);
        child
    }
}

/// Greedy partition crossover (Galinier and Hao): the parents in turn give what is left of their
/// largest class. The vertices of no such class stay uncoloured.
fn cross(parents: [&[Colour]; 2], k: Colour, rng: &mut Rng) -> Colouring {
    let mut child = vec![UNCOLOURED; parents[0].len()];
    let classes = parents.map(|parent| {
        let mut classes = vec![Vec::new(); k as usize];
        parent.iter().enumerate().for_each(|(vertex, &c)| classes[c as usize].push(vertex));
        classes
    });
    let mut sizes = classes.each_ref().map(|all| all.iter().map(Vec::len).collect::<Vec<_>>());
    for (colour, giver) in (0..k).zip([0, 1].into_iter().cycle()) {
        let mut chooser = Chooser::unbanned(rng);
        classes[giver].iter().zip(&sizes[giver]).for_each(|(c, &n)| chooser.offer(c, -(n as i64)));
        for &vertex in chooser.chosen().into_iter().flat_map(|(class, _)| class) {
            if child[vertex] == UNCOLOURED {
                child[vertex] = colour;
                (0..2).for_each(|side| sizes[side][parents[side][vertex] as usize] -= 1);
            }
        }
    }
    child
}
