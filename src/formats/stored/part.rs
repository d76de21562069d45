//! A part of a count: what a checkpoint holds, and what a shard prints.
//!
//! docs/stored-formats.md specifies it. The types here mirror those of the search on purpose, so
//! that a change there cannot change the format.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use std::time::Duration;

use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::version::{StoredStats, check_format};
use crate::formats::io::{ReadError, Text};
use crate::search::count::{Counter, Formula, Shard, Sums, Tally, Term, Worklist};
use crate::search::{Method, Stats};

const FORMAT: u64 = 2;
/// The most bytes of one part, which is enough for several counts of a million digits.
const LARGEST: usize = 8 << 20;
const KIND: &str = "a shard or a checkpoint of a count";
/// The field of a shard's record that holds its part.
pub(crate) const FIELD: &str = "part";

/// What was asked. Parts add up only if they agree on it, and on their [`Scheme`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Question {
    pub(crate) problem: String,
    /// The hash of the instance.
    pub(crate) identity: String,
    pub(crate) method: Method,
    /// The seed of `--shuffle`.
    pub(crate) shuffle: Option<u64>,
}

/// How the work is cut into units, and how their sums make the answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scheme {
    pub(crate) name: String,
    pub(crate) units: u64,
    /// A hash of what the units are. Format 1 has none.
    pub(crate) fingerprint: Option<String>,
    formula: StoredFormula,
    breakdown: Vec<(String, StoredFormula)>,
}

impl Scheme {
    pub(crate) fn of(counter: &dyn Counter) -> Self {
        let breakdown = counter.breakdown().into_iter();
        Self {
            name: counter.scheme(),
            units: counter.units(),
            fingerprint: Some(format!("{:016x}", counter.fingerprint())),
            formula: counter.formula().into(),
            breakdown: breakdown.map(|(name, formula)| (name, formula.into())).collect(),
        }
    }

    /// Gives a scheme of format 1 the fingerprint of `other`, if they agree on all else: the name
    /// of a released scheme keeps its meaning.
    pub(crate) fn adopt_fingerprint(&mut self, other: &Self) {
        if *self == (Self { fingerprint: None, ..other.clone() }) {
            self.fingerprint.clone_from(&other.fingerprint);
        }
    }

    pub(crate) fn formula(&self) -> Formula {
        self.formula.clone().into()
    }

    pub(crate) fn breakdown(&self) -> impl Iterator<Item = (&str, Formula)> {
        self.breakdown.iter().map(|(name, formula)| (name.as_str(), formula.clone().into()))
    }
}

impl Display for Scheme {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.units, self.name)?;
        self.fingerprint.iter().try_for_each(|hash| write!(f, " with the fingerprint {hash}"))
    }
}

/// What the report of the whole count says, besides its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Caption {
    /// A few words, such as "8 queens".
    pub(crate) instance: String,
    /// Under `auto`, the one that counts.
    pub(crate) method: Method,
    pub(crate) seed: u64,
    pub(crate) fields: Map<String, Value>,
    pub(crate) remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) question: Question,
    pub(crate) scheme: Scheme,
    pub(crate) caption: Caption,
    pub(crate) shard: Shard,
    pub(crate) worklist: Worklist,
    /// The time that all runs of this part have taken.
    pub(crate) spent: Duration,
}

impl Part {
    pub(crate) fn is_finished(&self) -> bool {
        self.worklist.owed() == 0
    }

    /// The share of its units that is done.
    pub(crate) fn share_done(&self) -> f64 {
        let units = Worklist::new(self.scheme.units, self.shard).owed();
        1.0 - self.worklist.owed() as f64 / units.max(1) as f64
    }

    pub(crate) fn to_json(&self) -> Value {
        let Worklist { untouched, begun, finished } = self.worklist.clone();
        let content = Content {
            question: self.question.clone(),
            scheme: self.scheme.clone(),
            caption: self.caption.clone(),
            shard: self.shard,
            next: untouched.start,
            begun,
            sums: finished.sums.0.into_iter().map(Decimal).collect(),
            stats: finished.stats,
            microseconds: self.spent.as_micros() as u64,
        };
        let content = serde_json::json!(content);
        serde_json::json!({ "format": FORMAT, "checksum": checksum(&content), "content": content })
    }

    /// The parts in a checkpoint, in a shard's output, or in several of those joined.
    pub(crate) fn read_all(text: &Text) -> Result<Vec<Self>, ReadError> {
        let unreadable = |error: serde_json::Error| match error.is_eof() {
            true => text.error("it is torn: it ends too early"),
            false => text.error(format!("it is damaged, or not {KIND}")).at(error.line()),
        };
        let part = |json: serde_json::Result<&RawValue>| {
            let json = json.map_err(unreadable)?.get();
            if json.len() > LARGEST {
                return Err(text.error(format!("it is over {} MiB, so not {KIND}", LARGEST >> 20)));
            }
            let value: Value = serde_json::from_str(json).map_err(unreadable)?;
            Self::from_json(value.get(FIELD).unwrap_or(&value)).map_err(|cause| text.error(cause))
        };
        serde_json::Deserializer::from_str(text.content()).into_iter().map(part).collect()
    }

    fn from_json(stored: &Value) -> Result<Self, String> {
        check_format(stored, FORMAT, KIND)?;
        if stored["checksum"] != checksum(&stored["content"]) {
            return Err("it is damaged: its checksum does not match".to_owned());
        }
        let content = Content::deserialize(&stored["content"])
            .map_err(|error| format!("it is damaged: {error}"))?;
        let turns = content.shard.range(content.scheme.units);
        let is_in_range = (turns.start..=turns.end).contains(&content.next)
            && content.begun.iter().all(|turn| (turns.start..content.next).contains(turn));
        if !is_in_range {
            return Err("it is damaged: it names units outside its shard".to_owned());
        }
        let sums = Sums(content.sums.into_iter().map(|sum| sum.0).collect());
        Ok(Self {
            question: content.question,
            scheme: content.scheme,
            caption: content.caption,
            shard: content.shard,
            worklist: Worklist {
                untouched: content.next..turns.end,
                begun: content.begun,
                finished: Tally { sums, stats: content.stats },
            },
            spent: Duration::from_micros(content.microseconds),
        })
    }
}

/// It is of the compact text with sorted keys, so a file may pass through a JSON formatter.
fn checksum(content: &Value) -> String {
    let mut canonical = content.clone();
    canonical.sort_all_objects();
    format!("{:x}", Sha256::digest(canonical.to_string()))
}

#[derive(Serialize, Deserialize)]
struct Content {
    question: Question,
    scheme: Scheme,
    caption: Caption,
    shard: Shard,
    /// The first turn that nobody has begun.
    next: u64,
    begun: Vec<u64>,
    sums: Vec<Decimal<BigUint>>,
    #[serde(with = "StoredStats")]
    stats: Stats,
    microseconds: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredFormula {
    scale: Decimal<BigUint>,
    /// Each term is a sum's number and its weight.
    factors: Vec<Vec<(usize, Decimal<BigInt>)>>,
    divisor: u64,
}

impl From<Formula> for StoredFormula {
    fn from(Formula { scale, factors, divisor }: Formula) -> Self {
        let stored = |terms: Vec<Term>| {
            terms.into_iter().map(|term| (term.slot, Decimal(term.weight))).collect()
        };
        Self { scale: Decimal(scale), factors: factors.into_iter().map(stored).collect(), divisor }
    }
}

impl From<StoredFormula> for Formula {
    fn from(StoredFormula { scale, factors, divisor }: StoredFormula) -> Self {
        let term = |(slot, Decimal(weight))| Term { slot, weight };
        let factors = factors.into_iter().map(|terms| terms.into_iter().map(term).collect());
        Self { scale: scale.0, factors: factors.collect(), divisor }
    }
}

/// An integer of any size, stored as a string.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Decimal<T>(T);

impl<T: Display> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Decimal<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
