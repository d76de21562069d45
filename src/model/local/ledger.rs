//! The gauges with their total penalty, and the queue of those that a move has yet to reach.

use super::gauge::Gauge;
use super::links::Links;

const NONE: u32 = u32::MAX;

pub(super) struct Ledger {
    pub(super) gauges: Vec<Gauge>,
    /// The sum of each weight times its units.
    pub(super) penalty: i64,
    /// Each change of units since the last commit, with the old ones.
    pub(super) repriced: Vec<(u32, u32)>,
    /// The first that waits on each level, and a bit for each level that has any.
    firsts: Vec<u32>,
    busy: Vec<u64>,
    /// No earlier word of `busy` has a bit.
    word: usize,
    waiting: u32,
}

impl Ledger {
    pub(super) fn new(gauges: Vec<Gauge>) -> Self {
        let levels = gauges.iter().map(|gauge| gauge.level as usize + 1).max().unwrap_or(0);
        let (firsts, busy) = (vec![NONE; levels], vec![0; levels.div_ceil(64)]);
        Self { gauges, penalty: 0, repriced: Vec::new(), firsts, busy, word: 0, waiting: 0 }
    }

    /// Brings a variable's change into its rows, of which each has then `heard`. It gives the work.
    #[inline(always)]
    pub(super) fn shift_rows(
        &mut self,
        links: &Links,
        index: u32,
        old: i64,
        new: i64,
        heard: impl Fn(&mut Self, u32),
    ) -> u64 {
        let rows = links.rows(index);
        let mut work = 8 + 5 * rows.len() as u64;
        for link in rows {
            let gauge = &mut self.gauges[link.constraint as usize];
            gauge.sum += link.number * (new - old);
            gauge.is_wanted ^= link.number == 0;
            heard(self, link.constraint);
        }
        if links.has_points(index) {
            for (value, sum) in [(old, 0), (new, 1)] {
                for number in links.points(index, value) {
                    self.gauges[number as usize].sum = sum;
                    heard(self, number);
                    work += 6;
                }
            }
            work += 25;
        }
        work
    }

    /// Prices a row at once, unless it defines a variable that may have to follow.
    #[inline(always)]
    pub(super) fn review(&mut self, number: u32) {
        let gauge = &self.gauges[number as usize];
        let violation = gauge.violation();
        match (violation | u64::from(gauge.units), gauge.output) {
            (0, _) => {}
            (_, 0) => self.reprice(number, violation),
            _ => self.enqueue(number),
        }
    }

    #[inline(always)]
    fn reprice(&mut self, number: u32, violation: u64) {
        let gauge = &mut self.gauges[number as usize];
        let units = gauge.units_of(violation);
        if units != gauge.units {
            self.repriced.push((number, gauge.units));
            self.penalty += i64::from(gauge.weight) * (i64::from(units) - i64::from(gauge.units));
            gauge.units = units;
        }
    }

    #[inline(always)]
    pub(super) fn enqueue(&mut self, number: u32) {
        let gauge = &mut self.gauges[number as usize];
        if !std::mem::replace(&mut gauge.is_waiting, true) {
            let level = gauge.level as usize;
            gauge.next = std::mem::replace(&mut self.firsts[level], number);
            self.busy[level / 64] |= 1 << (level % 64);
            self.word = self.word.min(level / 64);
            self.waiting += 1;
        }
    }

    /// One of the lowest level. Until it is [`release`](Self::release)d, its own outputs do not queue it again.
    #[inline(always)]
    pub(super) fn dequeue(&mut self) -> Option<u32> {
        self.waiting = self.waiting.checked_sub(1)?;
        while self.busy[self.word] == 0 {
            self.word += 1;
        }
        let word = &mut self.busy[self.word];
        let first = &mut self.firsts[64 * self.word + word.trailing_zeros() as usize];
        let number = std::mem::replace(first, self.gauges[*first as usize].next);
        *word &= *word - u64::from(*first == NONE);
        Some(number)
    }

    #[inline(always)]
    pub(super) fn release(&mut self, number: u32, violation: u64) {
        self.gauges[number as usize].is_waiting = false;
        self.reprice(number, violation);
    }
}
