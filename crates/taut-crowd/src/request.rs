use serde::{Deserialize, Serialize};

/// Why an agent wants a search, from the least reason to the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Request {
    #[default]
    None,
    /// An edit may have blocked its path, or opened a shorter one.
    Review,
    /// It has been pushed to where a wall is in its way.
    Detour,
    NewGoal,
    /// As `NewGoal`, and enough others have the same for a field to pay.
    SharedGoal,
}
