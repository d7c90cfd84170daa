//! The pages of a tournament's screen.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Standings,
    Boards,
    Crosstable,
    Invitation,
}

impl View {
    pub(crate) const ALL: [Self; 4] =
        [Self::Standings, Self::Boards, Self::Crosstable, Self::Invitation];
}
