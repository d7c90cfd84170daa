//! The floor: a server that does one read and two writes for each move, and nothing else.

use std::io;
use std::net::Ipv4Addr;

use anyhow::Result;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

/// About the length of a Kalah `state` in JSON.
const MESSAGE_BYTES: usize = 200;

/// What stands in for a board where there are no rules: a line that names the seat to move.
pub(crate) fn message(to_move: usize) -> String {
    format!("{:.<MESSAGE_BYTES$}\r\n", format!("@{to_move}"))
}

/// The seat that a [`message`] names.
pub(crate) fn seat_to_move(line: &str) -> Option<usize> {
    line.strip_prefix('@')?.get(..1)?.parse().ok()
}

/// Pairs connections in order of arrival.
pub(crate) async fn serve() -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    println!("listening on {}", listener.local_addr()?);
    let messages = &*Vec::leak(vec![message(0), message(1)]);
    loop {
        let players = [greet(&listener).await?, greet(&listener).await?];
        tokio::spawn(pass_moves(players, messages));
    }
}

async fn greet(listener: &TcpListener) -> io::Result<TcpStream> {
    let (mut socket, _) = listener.accept().await?;
    socket.set_nodelay(true)?;
    socket.write_all(b"seated\r\n").await?;
    Ok(socket)
}

async fn pass_moves(mut players: [TcpStream; 2], messages: &[String]) -> io::Result<()> {
    let mut to_move = 0;
    while players[to_move].read(&mut [0; 16]).await? > 0 {
        to_move = 1 - to_move;
        for player in &mut players {
            player.write_all(messages[to_move].as_bytes()).await?;
        }
    }
    Ok(())
}
