use taut::{PreparedGrid, PreparedWorld};

use crate::travel::{Motion, Travel};

/// What preparing a map has made, and for whom.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    pub agent: Travel,
    pub kind: IndexKind,
}

#[derive(Clone, Debug)]
pub(crate) enum IndexKind {
    AnyAngle(PreparedWorld),
    Steps(PreparedGrid),
}

impl Index {
    pub fn motion(&self) -> Motion {
        match &self.kind {
            IndexKind::AnyAngle(index) => Motion::AnyAngle(index.radius()),
            IndexKind::Steps(index) => Motion::Steps(index.agent()),
        }
    }
}
