//! Tournaments: a row for the state of each, and one for each board.

use std::net::IpAddr;
use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use super::{Club, Database, GameEffect};
use crate::club::{Board, GameResult, PersonId, Status, Tournament};
use crate::games::Seat;
use crate::store::sql::{
    code, ensure, execute, game_id, invalid, json, optional, parse, select, to_json,
};
use crate::store::writes::Write;
use crate::store::{StoreError, TokenHash};
use crate::table::{AccountId, Code, GameId, Token};

/// How many finished tournaments a server without storage keeps.
const FINISHED_IN_MEMORY: u32 = 20;

pub(crate) struct StoredTournament {
    pub(crate) tournament: Tournament,
    /// The address that it counts against.
    pub(crate) owner: IpAddr,
}

impl Club {
    /// Stores all but its rounds, with the token of a newcomer if there is one. One that has
    /// ended before its first round is deleted.
    pub(crate) async fn save_tournament(
        &self,
        (code, owner): (Code, IpAddr),
        tournament: Arc<Tournament>,
        newcomer: Option<PersonId>,
    ) -> Result<(), StoreError> {
        let token = newcomer.map(|id| (id.0, TokenHash::of(self.tournament_token(code, id))));
        let is_in_memory = matches!(self.database, Database::Memory(..));
        self.write(move |db| {
            let key = code.to_string();
            if tournament.status() == Status::Finished && tournament.rounds().is_empty() {
                return delete(db, &key);
            }
            save_state(db, (code, owner), &tournament)?;
            if let Some((person, hash)) = token {
                let sql = "INSERT OR REPLACE INTO tournament_tokens VALUES (?, ?, ?)";
                execute(db, sql, params![key, person, hash.0])?;
            }
            let people: Vec<_> = tournament.people().map(|person| person.id).collect();
            let sql = "DELETE FROM tournament_tokens
                       WHERE tournament = ? AND person NOT IN (SELECT value FROM json_each(?))";
            execute(db, sql, [key, to_json(&people)])?;
            if is_in_memory {
                let sql = "SELECT code FROM tournaments WHERE finished IS NOT NULL
                           ORDER BY finished DESC LIMIT -1 OFFSET ?";
                let old: Vec<String> = select(db, sql, [FINISHED_IN_MEMORY], |row| row.get(0))?;
                old.iter().try_for_each(|code| delete(db, code))?;
            }
            Ok(())
        })
        .await
    }

    /// The boards are keyed by round and number, so no round can be stored twice.
    pub(in crate::store) async fn write_round(
        &self,
        (code, owner): (Code, IpAddr),
        tournament: Arc<Tournament>,
        games: Vec<Write>,
        effects: Vec<GameEffect>,
    ) -> Result<(), StoreError> {
        self.write_after(games, move |db| {
            save_state(db, (code, owner), &tournament)?;
            let (code, round) = (code.to_string(), tournament.rounds().len() as u32);
            for (number, Board { south, north, game, result }) in (1u32..).zip(tournament.boards())
            {
                let (south, north) = (*south as u32, north.map(|north| north as u32));
                let (game, result) =
                    (game.map(|it| it.to_string()), result.map(|it| it.to_string()));
                let values = params![code, round, number, south, north, game, result];
                execute(db, "INSERT INTO boards VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
            }
            effects.iter().try_for_each(|effect| effect.apply(db).map(drop))
        })
        .await
    }

    /// For a game that cannot be opened, so that its round can end.
    pub(crate) async fn void_board(&self, game: GameId) -> Result<(), StoreError> {
        self.write(move |db| set_result(db, game, GameResult::BothForfeited)).await
    }

    /// The unfinished ones and so many finished ones, oldest first.
    pub(crate) async fn current_tournaments(&self, finished: u32) -> Result<Vec<Code>, StoreError> {
        let sql = "SELECT code FROM tournaments WHERE finished IS NULL OR rowid IN (
                       SELECT rowid FROM tournaments WHERE finished IS NOT NULL
                       ORDER BY finished DESC LIMIT ?)
                   ORDER BY finished, rowid";
        let read = |row: &Row<'_>| Ok(row.get(0).and_then(code).ok());
        let codes = self.read(move |db| select(db, sql, [finished], read)).await?;
        Ok(codes.into_iter().flatten().collect())
    }

    pub(crate) async fn load_tournament(
        &self,
        code: Code,
    ) -> Result<Option<StoredTournament>, StoreError> {
        self.read(move |db| {
            let read = |row: &Row<'_>| {
                let tournament = json::<Tournament>(row, "state")?;
                let tournament = tournament.restore(rounds(db, code)?, Timestamp::now());
                let tournament =
                    tournament.ok_or_else(|| invalid("a board has no such entrant"))?;
                Ok(StoredTournament { tournament, owner: parse(row.get("owner")?)? })
            };
            Ok(select(db, "SELECT * FROM tournaments WHERE code = ?", [code.to_string()], read)?
                .pop())
        })
        .await
    }

    /// Those of one round, counted from 1.
    pub(crate) async fn stored_results(
        &self,
        code: Code,
        round: usize,
    ) -> Result<Vec<(GameId, GameResult)>, StoreError> {
        let sql = "SELECT game, result FROM boards
                   WHERE tournament = ? AND round = ? AND game IS NOT NULL AND result IS NOT NULL";
        let read = |row: &Row<'_>| Ok((game_id(row.get(0)?)?, parse(row.get(1)?)?));
        self.read(move |db| select(db, sql, params![code.to_string(), round as u32], read)).await
    }

    /// Whose place in a tournament a token is for.
    pub(crate) async fn find_place(
        &self,
        token: Token,
    ) -> Result<Option<(Code, PersonId)>, StoreError> {
        let sql = "SELECT tournament, person FROM tournament_tokens WHERE hash = ?";
        let read = |row: &Row<'_>| Ok((code(row.get(0)?)?, PersonId(row.get(1)?)));
        self.read(move |db| Ok(select(db, sql, [TokenHash::of(token).0], read)?.pop())).await
    }

    /// Whose a seat is: its account, and its tournament with the entrant's index.
    pub(crate) async fn find_player(
        &self,
        game: GameId,
        seat: Seat,
    ) -> Result<(Option<AccountId>, Option<(Code, usize)>), StoreError> {
        self.read(move |db| {
            let sql = "SELECT account FROM account_games WHERE game = ? AND seat = ?";
            let values = params![game.to_string(), seat.index() as u8];
            let account = select(db, sql, values, |row| row.get(0).map(AccountId))?.pop();
            let sql = "SELECT tournament, iif(?2 = 0, south, north) FROM boards WHERE game = ?1";
            let entrant = |row: &Row<'_>| Ok((code(row.get(0)?)?, row.get::<_, u16>(1)?.into()));
            Ok((account, select(db, sql, values, entrant)?.pop()))
        })
        .await
    }
}

pub(super) fn set_result(db: &Connection, game: GameId, result: GameResult) -> Result<()> {
    let sql = "UPDATE boards SET result = ? WHERE game = ? AND result IS NULL";
    execute(db, sql, [result.to_string(), game.to_string()])
}

fn save_state(
    db: &Connection,
    (code, owner): (Code, IpAddr),
    tournament: &Tournament,
) -> Result<()> {
    let finished = tournament.ending().map(|_| Timestamp::now().as_millisecond());
    // A new one that has drawn an old one's code is refused, by the null.
    let sql = "INSERT INTO tournaments VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
               SET state = iif(finished IS NULL, excluded.state, NULL), finished = excluded.finished";
    execute(db, sql, params![code.to_string(), owner.to_string(), to_json(tournament), finished])
}

fn rounds(db: &Connection, code: Code) -> Result<Vec<Arc<[Board]>>> {
    let read = |row: &Row<'_>| {
        let board = Board {
            south: row.get::<_, u16>("south")?.into(),
            north: row.get::<_, Option<u16>>("north")?.map(usize::from),
            game: optional(row, "game", game_id)?,
            result: optional(row, "result", parse)?,
        };
        ensure(board.result.is_some() || board.game.is_some(), "a board has no game")?;
        Ok((row.get::<_, u16>("round")?, board))
    };
    let sql = "SELECT * FROM boards WHERE tournament = ? ORDER BY round, number";
    let boards = select(db, sql, [code.to_string()], read)?;
    let round = |(number, boards): (u16, &[(u16, Board)])| {
        ensure(boards[0].0 == number, "a round is missing")?;
        Ok(boards.iter().map(|&(_, board)| board).collect())
    };
    (1..).zip(boards.chunk_by(|one, other| one.0 == other.0)).map(round).collect()
}

fn delete(db: &Connection, code: &str) -> Result<()> {
    let statements = [
        "DELETE FROM boards WHERE tournament = ?",
        "DELETE FROM tournament_tokens WHERE tournament = ?",
        "DELETE FROM tournaments WHERE code = ?",
    ];
    statements.into_iter().try_for_each(|sql| execute(db, sql, [code]))
}
