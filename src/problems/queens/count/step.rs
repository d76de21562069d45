//! One step of vector expansion: a run of nodes each place a queen, with no branch per node.
//!
//! A node is a partial placement, kept as what it leaves open: a 16-bit key, and for each row still
//! to fill a 16-bit set of open squares. A [`Level`] holds its nodes field by field, so that one
//! vector is the same field of many nodes.

use super::lanes::{Kernel, Lanes, MAX_LANES};

/// The most nodes that one step takes. A few levels of this size fit the first cache.
pub(super) const RUN: usize = 1024;
/// A level gets children only while it has less than a run. A vector is stored whole, past the end.
const CAPACITY: usize = 2 * RUN + 3 * MAX_LANES;

/// One field of all the nodes of a level.
#[derive(Clone)]
#[repr(align(64))]
struct Field([u16; CAPACITY]);

impl Field {
    #[inline(always)]
    fn at(&mut self, node: usize) -> &mut [u16; MAX_LANES] {
        assert!(node <= CAPACITY - MAX_LANES);
        self.0[node..].first_chunk_mut().expect("a whole vector fits")
    }
}

/// What a queen closes in one field, as a pattern around her own bit.
///
/// Her bit is a power of two, so multiplying by it shifts the pattern into place, by a different
/// distance in each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Attack {
    /// Her own bit and those above it, which are the low half of the product.
    up: u16,
    /// Those below it, which are the high half.
    down: u16,
}

impl Attack {
    /// Closes the bit at each of these offsets from the queen's, which lie in `-16..=16`.
    pub(super) fn at(offsets: impl IntoIterator<Item = isize>) -> Self {
        let pattern =
            offsets.into_iter().fold(0u64, |pattern, offset| pattern | 1 << (16 + offset));
        Self { up: (pattern >> 16) as u16, down: pattern as u16 }
    }
}

/// A stack of nodes that have the same rows to fill. Field 0 is the key, and the last field is the
/// row that is filled next. No node has a row without an open square.
pub(super) struct Level {
    fields: Vec<Field>,
    len: usize,
}

impl Level {
    pub(super) fn new(rows: usize) -> Self {
        Self { fields: vec![Field([0; CAPACITY]); rows + 1], len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn keys(&self) -> &[u16] {
        &self.fields[0].0[..self.len]
    }

    /// Adds a node, unless one of its rows has no open square.
    pub(super) fn push(&mut self, key: u16, rows: impl Iterator<Item = u16>) {
        self.fields[0].0[self.len] = key;
        let mut alive = true;
        for (field, open) in self.fields[1..].iter_mut().zip(rows) {
            field.0[self.len] = open;
            alive &= open != 0;
        }
        self.len += usize::from(alive);
    }
}

/// Each of the top [`RUN`] parents puts a queen on the lowest open square of its next row. That
/// makes a child, which is kept if all its rows still have an open square. The parent is kept, less
/// that square, if it has another.
pub(super) struct Step<'a> {
    pub(super) parents: &'a mut Level,
    pub(super) children: &'a mut Level,
    /// What the new queen closes in each field of a child.
    pub(super) attacks: &'a [Attack],
}

impl Kernel for Step<'_> {
    /// Nearly all nodes have few fields. With their number known, the compiler unrolls the loops
    /// over them and keeps a whole node in registers.
    #[inline(always)]
    fn run(self, lanes: impl Lanes) {
        match self.attacks.len() {
            1 => self.run_with::<1, _>(lanes, 1),
            2 => self.run_with::<2, _>(lanes, 2),
            3 => self.run_with::<3, _>(lanes, 3),
            4 => self.run_with::<4, _>(lanes, 4),
            5 => self.run_with::<5, _>(lanes, 5),
            6 => self.run_with::<6, _>(lanes, 6),
            7 => self.run_with::<7, _>(lanes, 7),
            8 => self.run_with::<8, _>(lanes, 8),
            fields @ ..=14 => self.run_with::<14, _>(lanes, fields),
            fields => self.run_with::<32, _>(lanes, fields),
        }
    }
}

impl Step<'_> {
    /// A child has `fields` fields, at most `ROOM`.
    #[inline(always)]
    fn run_with<const ROOM: usize, L: Lanes>(self, lanes: L, fields: usize) {
        let (start, end) = (self.parents.len.saturating_sub(RUN), self.parents.len);
        let (inherited, [next_row, ..]) = self.parents.fields.split_at_mut(fields) else {
            unreachable!("a parent has one field more than its child")
        };
        let children = &mut self.children.fields[..fields];
        let zero = lanes.splat(0);
        let (mut attacks, mut child) = ([(zero, zero); ROOM], [zero; ROOM]);
        for (vectors, attack) in attacks.iter_mut().zip(&self.attacks[..fields]) {
            *vectors = (lanes.splat(attack.up), lanes.splat(attack.down));
        }
        // Lanes past the end get no open square, so they leave neither a parent nor a child.
        lanes.store(zero, next_row.at(end));

        let (mut node, mut kept, mut born) = (start, start, self.children.len);
        while node < end {
            let open = lanes.load(next_row.at(node));
            let queen = lanes.lowest_bit(open);
            let untried = lanes.without(open, queen);
            let unfinished = lanes.nonzero(untried);
            lanes.pack(untried, unfinished, next_row.at(kept));

            let mut scarcest = open;
            for field in 0..fields {
                let before = lanes.load(inherited[field].at(node));
                lanes.pack(before, unfinished, inherited[field].at(kept));
                let (up, down) = attacks[field];
                child[field] = lanes.without(before, lanes.multiply_low(queen, up));
                // The key loses no bit but the queen's own, and may well be empty.
                if field > 0 {
                    child[field] = lanes.without(child[field], lanes.multiply_high(queen, down));
                    scarcest = lanes.min(scarcest, child[field]);
                }
            }
            kept += unfinished.count_ones() as usize;

            if fields == 1 {
                // These children have no row left that could fail.
                lanes.store(child[0], children[0].at(born));
                born += L::COUNT.min(end - node);
            } else {
                let alive = lanes.nonzero(scarcest);
                for field in 0..fields {
                    lanes.pack(child[field], alive, children[field].at(born));
                }
                born += alive.count_ones() as usize;
            }
            node += L::COUNT;
        }
        (self.parents.len, self.children.len) = (kept, born);
    }
}
