//! Why a table refuses something.

use crate::games::Refusal;

/// A refusal changes nothing, and its message says what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Denied {
    #[error("The game is over. Type 'rematch' to play again.")]
    GameOver,
    #[error("The game is over. Type 'standings' to see how the tournament stands.")]
    TournamentGameOver,
    #[error("A stand-in plays your seat now. You can watch, or 'leave'.")]
    Forfeited,
    #[error("It is not your turn. Wait for {0}.")]
    NotYourTurn(String),
    #[error("You have already chosen for this turn. Wait for {0}.")]
    AlreadyChosen(String),
    #[error("That decision is past. Use the ask of the latest state.")]
    StaleMove,
    #[error(transparent)]
    Illegal(#[from] Refusal),
    #[error("This game is still going. Finish it, 'resign', or agree on a 'pause' first.")]
    StillPlaying,
    #[error("Your opponent has left. Type 'play' to meet someone else, or 'bot'.")]
    OpponentLeft,
    #[error("There is no offer or challenge to answer.")]
    NoOffer,
    #[error("Several offers are open. Type {0} to say which you accept.")]
    SeveralOffers(String),
    #[error("You have offered that often enough. Make some moves first, or let the others ask.")]
    TooManyOffers,
    #[error("This is a serious game, so it has no hints, and no move is taken back.")]
    Serious,
    #[error("The game is paused. It goes on when everyone has typed 'resume'.")]
    Paused,
    #[error("'wait' is for an opponent who was cut off. Type 'pause' to offer a break.")]
    NobodyToWaitFor,
    #[error("A rated game is paused only if both agree. Wait out the grace, or offer a 'pause'.")]
    RatedPause,
    #[error(
        "A tournament game has no pause, abort or rematch. You can offer a 'draw' or 'resign'."
    )]
    Tournament,
    #[error(
        "Your tournament game has just begun. To give it up, type 'resign' or 'tournament leave'."
    )]
    RoundHasBegun,
    #[error("A game allows {0} pauses, and they are used up. Play on.")]
    TooManyPauses(usize),
    #[error("Everyone has moved, so it is too late to abort. Type 'draw' or 'resign'.")]
    TooLateToAbort,
    #[error("You have made no move to take back.")]
    NothingToUndo,
    #[error("Nothing can be taken back in a game with hidden cards. Play on.")]
    UndoWouldReveal,
    #[error("A game allows {0} undos, and they are used up. Play on.")]
    TooManyUndos(usize),
}
