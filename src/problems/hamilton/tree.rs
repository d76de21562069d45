//! The best tree: take an edge or drop it, propagate, and prune when what is left has a cut vertex.

use std::sync::Arc;

use super::blocks::{Blocks, Survey};
use super::fragments::{Fate, Fragments, Starved};
use super::network::Edge;
use super::order::Order;
use super::piece::{Piece, Steps, vertex_of};
use super::{Reduced, Route};
use crate::problems::adjacency::Vertex;
use crate::problems::names::Names;
use crate::rng::Rng;
use crate::search::story::Namer;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Meter, Search, Stop};

/// The vertices that a node looks at to choose its edge, and on average to test connectivity. It
/// keeps the cost of a node apart from the size of the graph.
const WINDOW: usize = 64;

/// The tree of `backtrack`, with one leaf for each solution.
pub(crate) fn best(
    reduced: Reduced,
    names: &Arc<Names>,
    search: &Search,
) -> Result<AnyTree<Route>, Stop> {
    Ok(match reduced {
        Reduced::Impossible(_) => AnyTree::new(Settled(None)),
        Reduced::Only(route) => AnyTree::new(Settled(Some(route))),
        Reduced::Open(kernel) => {
            let tree = Edges::new(kernel.piece.clone(), names.clone(), &mut Meter::new(search))?;
            AnyTree::mapped(tree, move |steps| kernel.partial_route(steps))
        }
    })
}

#[derive(Clone)]
pub(super) struct Edges {
    piece: Arc<Piece>,
    order: Arc<Order>,
    names: Arc<Names>,
    fragments: Fragments,
    blocks: Blocks,
    /// The place in the order of the first needy vertex.
    place: usize,
    /// The length of the trail and the place at each node above.
    above: Vec<(usize, usize)>,
}

impl Edges {
    pub(super) fn new(
        piece: Arc<Piece>,
        names: Arc<Names>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let network = &piece.network;
        let order = Arc::new(Order::best_of(1, network, &mut Rng::new(0), meter)?);
        let (fragments, blocks) = (Fragments::new(network), Blocks::new(network.order()));
        Ok(Self { piece, order, names, fragments, blocks, place: 0, above: Vec::new() })
    }

    /// Whether the open edges and the fragments still hold together without any one vertex.
    fn is_biconnected(&mut self, from: Vertex) -> bool {
        let survey = self.survey(from);
        survey.cut.is_none() && survey.reached == self.fragments.needy()
    }

    fn survey(&mut self, from: Vertex) -> Survey {
        let (network, fragments) = (&self.piece.network, &self.fragments);
        self.blocks.survey(from, |vertex, cursor| {
            let links = network.links(vertex);
            while let Some(link) = links.get(*cursor) {
                *cursor += 1;
                if fragments.fate(link.edge) == Fate::Open {
                    return Some(link.to);
                }
            }
            *cursor += 1;
            (*cursor == links.len() + 1).then(|| fragments.mate(vertex))
        })
    }

    fn test(&mut self, (edge, fate): (Edge, Fate)) -> Node {
        let network = &self.piece.network;
        if self.fragments.decide(network, edge, fate).is_err() {
            return Node::Pruned;
        }
        if self.fragments.needy() == 0 {
            return Node::Solution;
        }
        while !self.fragments.is_needy(self.order.vertices[self.place]) {
            self.place += 1;
        }
        let interval = (self.fragments.needy() * network.size() / network.order() / WINDOW).max(1);
        let is_due = self.above.len().is_multiple_of(interval.next_power_of_two());
        if is_due && !self.is_biconnected(self.order.vertices[self.place]) {
            Node::Pruned
        } else {
            Node::Open
        }
    }
}

impl Tree for Edges {
    type Choice = (Edge, Fate);
    type Choices = std::array::IntoIter<Self::Choice, 2>;
    type Solution = Steps;

    /// At the vertex with fewest edges to spare, the edge to the neighbour with fewest.
    fn choices(&mut self) -> Self::Choices {
        let fragments = &self.fragments;
        let window = self.order.vertices[self.place..].iter().take(WINDOW).copied();
        let slack = |&vertex: &Vertex| {
            2 * fragments.spare(vertex) + u32::from(fragments.mate(vertex) == vertex)
        };
        let vertex = window.filter(|&vertex| fragments.is_needy(vertex)).min_by_key(slack);
        let links = fragments.open_links(&self.piece.network, vertex.expect("the first is needy"));
        let link = links.min_by_key(|link| fragments.spare(link.to)).expect("it has an open edge");
        [(link.edge, Fate::Taken), (link.edge, Fate::Dropped)].into_iter()
    }

    fn enter(&mut self, choice: Self::Choice) -> Node {
        self.above.push((self.fragments.trail().len(), self.place));
        let node = self.test(choice);
        if node == Node::Pruned {
            self.leave(choice);
        }
        node
    }

    fn leave(&mut self, _choice: Self::Choice) {
        if let Some((trail, place)) = self.above.pop() {
            self.fragments.undo(&self.piece.network, trail);
            self.place = place;
        }
    }

    fn solution(&self) -> Steps {
        self.piece.taken(&self.fragments)
    }

    fn partial(&self) -> Option<Steps> {
        Some(self.solution())
    }

    fn label(&self, (edge, fate): Self::Choice, _: Namer<'_>) -> String {
        let (u, v) = self.piece.network.ends(edge);
        let [u, v] = [u, v].map(|vertex| self.piece.originals[vertex as usize]);
        let name =
            |original| vertex_of(original).map_or("end".into(), |it| self.names.of(it).to_string());
        let (from, link, to) =
            if self.piece.is_directed() { (u.max(v), '→', u.min(v)) } else { (u, '–', v) };
        format!("{}{}{link}{}", if fate == Fate::Taken { "" } else { "not " }, name(from), name(to))
    }

    fn describe(&self, (edge, fate): Self::Choice, name: Namer<'_>) -> String {
        let verb = if fate == Fate::Taken { "take" } else { "drop" };
        let (u, v) = self.piece.network.ends(edge);
        let [first, second] = [u.min(v), u.max(v)].map(|end| self.piece.name(end, name));
        match self.piece.is_directed() {
            true => format!("{verb} the arc from {second} to {first}"),
            false => format!("{verb} the edge between {first} and {second}"),
        }
    }

    fn objection(&self, (edge, fate): Self::Choice, name: Namer<'_>) -> String {
        let (mut after, name) = (self.clone(), |vertex| self.piece.name(vertex, name));
        if let Err(Starved(vertex)) = after.fragments.decide(&self.piece.network, edge, fate) {
            return format!("with all that it forces, {} has too few edges left", name(vertex));
        }
        let needy = self.order.vertices.iter().find(|&&vertex| after.fragments.is_needy(vertex));
        match needy.and_then(|&from| after.survey(from).cut) {
            Some(cut) => {
                format!("a part of what is left could be entered and left only by {}", name(cut))
            }
            None => "what is left would fall apart".into(),
        }
    }
}

/// The tree of a question that the reductions have answered: a root alone.
#[derive(Clone)]
struct Settled(Option<Route>);

impl Tree for Settled {
    type Choice = ();
    type Choices = std::iter::Empty<()>;
    type Solution = Route;

    fn root(&self) -> Node {
        if self.0.is_some() { Node::Solution } else { Node::Pruned }
    }

    fn choices(&mut self) -> Self::Choices {
        std::iter::empty()
    }

    fn enter(&mut self, (): ()) -> Node {
        Node::Pruned
    }

    fn leave(&mut self, (): ()) {}

    fn solution(&self) -> Route {
        self.0.clone().unwrap_or_default()
    }
}
