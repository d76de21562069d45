//! The checker, which shares nothing with the trees.

use super::{Cover, Entry};

/// Why a set of options is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    Unknown {
        option: u32,
    },
    Repeated {
        option: u32,
    },
    /// The option has no primary item.
    Idle {
        option: u32,
    },
    /// Two options share a secondary item without agreeing on a colour.
    Clash {
        options: [u32; 2],
        item: u32,
    },
    /// A primary item is covered too often or too seldom.
    Miscovered {
        item: u32,
        times: u32,
    },
}

impl Cover {
    pub(crate) fn check(&self, options: &[u32]) -> Result<(), Violation> {
        let mut sorted = options.to_vec();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Violation::Repeated { option: pair[0] });
        }
        let mut covers = vec![0; self.bounds.len()];
        let mut owners = vec![None; self.items - self.bounds.len()];
        for option in sorted {
            if option as usize >= self.options().len() {
                return Err(Violation::Unknown { option });
            }
            if !self.option(option).iter().any(|entry| self.is_primary(entry.item)) {
                return Err(Violation::Idle { option });
            }
            for &Entry { item, colour } in self.option(option) {
                let Some(secondary) = (item as usize).checked_sub(covers.len()) else {
                    covers[item as usize] += 1;
                    continue;
                };
                if let Some((owner, shade)) = owners[secondary].replace((option, colour))
                    && (colour.is_none() || shade != colour)
                {
                    return Err(Violation::Clash { options: [owner, option], item });
                }
            }
        }
        let mut items = (0..).zip(covers).zip(&self.bounds);
        match items.find(|((_, times), bounds)| !(bounds.least..=bounds.most).contains(times)) {
            Some(((item, times), _)) => Err(Violation::Miscovered { item, times }),
            None => Ok(()),
        }
    }
}
