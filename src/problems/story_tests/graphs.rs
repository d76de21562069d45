//! Colourings and circuits.

use super::{Claims, Seen, by, counting, parsed, pruned, solving};
use crate::problems::color::UNCOLOURED;
use crate::problems::{Coloring, Graph, Hamilton};
use crate::rng::Rng;
use crate::search::Method::{Backtrack, Repair, Textbook};
use crate::search::story::Kind;
use crate::search::tree::{Node, Pruning};

/// Edges between vertices from 1, each both ways.
struct Edges(Vec<(i64, i64)>);

impl Edges {
    /// The vertices before `first` hang on a path, so that a search of the core renumbers it.
    fn random(first: u32, order: u32, percent: usize, seed: u64) -> (Self, Graph) {
        let mut rng = Rng::new(seed);
        let pairs = (first..order).flat_map(|u| (first..u).map(move |v| (u, v)));
        let tail = (0..first).map(|u| (u, u + 1));
        let edges: Vec<_> = pairs.filter(|_| rng.below(100) < percent).chain(tail).collect();
        let both = |&(u, v): &(u32, u32)| {
            [(u, v), (v, u)].map(|(u, v)| (i64::from(u) + 1, i64::from(v) + 1))
        };
        (Self(edges.iter().flat_map(both).collect()), Graph::from_edges(order, edges).unwrap())
    }

    fn has(&self, u: i64, v: i64) -> bool {
        self.0.contains(&(u, v))
    }

    fn around(&self, vertex: i64) -> impl Iterator<Item = i64> {
        self.0.iter().filter(move |edge| edge.0 == vertex).map(|edge| edge.1)
    }
}

/// A colour from 1, or 0 for none.
fn colour(colours: &[u32], vertex: i64) -> i64 {
    match colours[vertex as usize - 1] {
        UNCOLOURED => 0,
        colour => i64::from(colour) + 1,
    }
}

#[test]
fn a_colour_is_refused_for_the_neighbour_named() {
    let mut claims = Claims::default();
    for seed in 0..12 {
        let (edges, graph) = Edges::random(0, if seed == 0 { 6 } else { 16 }, 30, seed);
        let pruning = if seed == 0 { Pruning::LeavesOnly } else { Pruning::EveryNode };
        let problem = Coloring { pruning, ..Coloring::new(graph).colors(3) };
        for seen in [Textbook, Backtrack]
            .into_iter()
            .flat_map(|method| pruned(counting::<Vec<u32>>(&problem, &by(method).max_nodes(300))))
        {
            let (colours, tried) = (seen.state.unwrap(), parsed(&seen.story.action).1);
            let of = |vertex| if vertex == tried[1] { tried[0] } else { colour(&colours, vertex) };
            claims.hold(&seen.story.reason, |shape, said| match shape {
                "colour # is taken by its neighbour #" => {
                    edges.has(tried[1], said[1]) && [tried[0], of(said[1])] == [said[0]; 2]
                }
                "the neighbours # and # both have colour #" => {
                    edges.has(said[0], said[1]) && [of(said[0]), of(said[1])] == [said[2]; 2]
                }
                "its neighbour # would have no colour left" => {
                    edges.has(tried[1], said[0])
                        && of(said[0]) == 0
                        && (1..=3).all(|taken| edges.around(said[0]).any(|it| of(it) == taken))
                }
                _ => false,
            });
            claims.hold(&seen.story.action, |shape, said| {
                let sees = |vertex| {
                    (1..=3)
                        .filter(|&taken| {
                            edges.around(vertex).any(|it| colour(&colours, it) == taken)
                        })
                        .count() as i64
                };
                let uncoloured = (1..=colours.len() as i64).filter(|&it| colour(&colours, it) == 0);
                !shape.contains("sees")
                    || [Some(sees(said[1])), uncoloured.map(sees).max()] == [Some(said[2]); 2]
            });
        }
    }
    claims.include(&["is taken", "both have", "no colour left", "sees"]);
}

#[test]
fn a_recolouring_names_the_vertices_of_the_whole_graph() {
    let mut claims = Claims::default();
    let (edges, graph) = Edges::random(5, 45, 50, 1);
    let steps = solving::<Vec<u32>>(&Coloring::new(graph), &by(Repair).max_steps(9000));
    for Seen { story, state, .. } in steps.into_iter().filter(|it| it.story.kind == Kind::Moved) {
        let colours = state.unwrap();
        claims.hold(&story.action, |shape, said| {
            let sharing = |own| {
                edges.around(said[1]).filter(|&it| colour(&colours, it) == own).count() as i64
            };
            said[1] > 5
                && colour(&colours, said[1]) == said[0]
                && match shape.contains("which had none") {
                    true => sharing(said[0]) == 0 && said[2] <= sharing(0),
                    false => sharing(said[0]) == said[2] && sharing(said[3]) == said[4],
                }
        });
    }
    claims.include(&["in place of", "which had none"]);
}

#[test]
fn a_route_is_cut_where_it_breaks_a_rule() {
    let mut claims = Claims::default();
    for seed in 0..8 {
        let (order, pruning) =
            if seed < 6 { (7, Pruning::EveryNode) } else { (5, Pruning::LeavesOnly) };
        let (edges, graph) = Edges::random(0, order, 65, seed);
        let problem = Hamilton { pruning, ..Hamilton::new(graph) };
        for seen in pruned(counting::<Vec<u32>>(&problem, &by(Textbook))) {
            let route: Vec<i64> = seen.state.unwrap().iter().map(|&it| i64::from(it) + 1).collect();
            claims.hold(&seen.story.reason, |shape, said| match shape {
                "# is on the route already" => {
                    route.iter().filter(|&&it| it == said[0]).count() > 1
                }
                "no edge leads from # to #" => {
                    route.windows(2).any(|step| step == said) && !edges.has(said[0], said[1])
                }
                "no edge leads from # back to #" => {
                    said == [route[order as usize - 1], route[0]] && !edges.has(said[0], said[1])
                }
                _ => false,
            });
        }
    }
    claims.include(&["already", "from # to", "back to"]);
}

/// The decisions are gathered from the stories, and the circuits by brute force.
#[test]
fn an_edge_is_pruned_only_where_the_told_decisions_leave_no_circuit() {
    fn has_circuit(edges: &Edges, decided: &[(bool, i64, i64)], route: &mut Vec<i64>) -> bool {
        let last = route[route.len() - 1];
        if route.len() == 12 {
            let ring = [&route[..], &[1]].concat();
            let uses = |u, v| ring.windows(2).any(|step| step == [u, v] || step == [v, u]);
            return edges.has(last, 1)
                && decided.iter().all(|&(is_taken, u, v)| uses(u, v) == is_taken);
        }
        edges.around(last).any(|next| {
            !route.contains(&next) && {
                route.push(next);
                (has_circuit(edges, decided, route), route.pop()).0
            }
        })
    }
    let mut claims = Claims::default();
    for seed in 0..25 {
        let (edges, graph) = Edges::random(0, 12, 33, seed);
        let mut decided = Vec::new();
        for Seen { story, .. } in
            counting::<()>(&Hamilton::new(graph), &by(Backtrack).max_nodes(30))
        {
            decided.truncate(decided.len() - story.backtracks);
            let ends = parsed(&story.action).1;
            assert!(edges.has(ends[0], ends[1]));
            decided.push((story.action.starts_with("take"), ends[0], ends[1]));
            match story.kind {
                Kind::Checked(Node::Pruned) => {
                    claims.hold(&story.reason, |_, _| !has_circuit(&edges, &decided, &mut vec![1]));
                    decided.pop();
                }
                Kind::Checked(Node::Solution) => {
                    assert!(has_circuit(&edges, &decided, &mut vec![1]))
                }
                _ => {}
            }
        }
    }
    claims.include(&["too few edges"]);
}

#[test]
fn a_rotation_begins_at_a_stuck_end() {
    let mut claims = Claims::default();
    for seed in 0..6 {
        let (edges, graph) = Edges::random(0, 30, 25, seed);
        if (1..=30).any(|vertex| edges.around(vertex).count() < 3) {
            continue;
        }
        for [before, after] in
            solving::<Vec<u32>>(&Hamilton::new(graph), &by(Repair)).array_windows()
        {
            let path: Vec<i64> =
                before.state.iter().flatten().map(|&it| i64::from(it) + 1).collect();
            let free = |vertex| edges.around(vertex).filter(|it| !path.contains(it));
            claims.hold(&after.story.action, |shape, said| {
                path.last() == said.first()
                    && said.get(1).is_none_or(|&next| edges.has(said[0], next))
                    && match shape.starts_with("from") {
                        true => {
                            free(said[0]).map(|it| free(it).count()).min()
                                == Some(free(said[1]).count())
                        }
                        false => free(said[0]).count() == 0,
                    }
            });
        }
    }
    claims.include(&["fewest ways", "tail turns"]);
}
