//! The files that outlive a release: the parts of a count, as shards and checkpoints.

pub(crate) mod checkpoint;
pub(crate) mod part;
pub(crate) mod version;
