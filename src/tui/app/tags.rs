//! The tags on the client's commands, by which it knows what an `ok` or an `error` answers.

/// For a login with the saved key.
pub(super) const KEY_TAG: &str = "key";
/// For a command with a secret that the user has typed.
pub(super) const SECRET_TAG: &str = "secret";
pub(super) const REJOIN_TAG: &str = "return";
pub(super) const DOWNLOAD_TAG: &str = "file";
pub(super) const RECORD_TAG: &str = "record";
pub(super) const MOVE_TAG: &str = "move";
/// For the `mine` that lists an account's games.
pub(super) const ACCOUNT_TAG: &str = "account";
/// The errors of commands with this tag are not shown.
pub(super) const QUIET_TAG: &str = "quiet";
/// With a tournament's code, the tag of the `resume` that returns to it.
pub(super) const PLACE_TAG: &str = "place-";
pub(super) const REVIEW_TAG: &str = "review";
/// For the `tournament show` that ends a refresh.
pub(super) const LOOK_TAG: &str = "look";
