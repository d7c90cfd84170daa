//! The floor: a server that does one read for each move and one write for each reader.

use std::io;
use std::net::Ipv4Addr;

use anyhow::Result;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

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

/// Pairs connections in order of arrival. Those beyond `tables` watch the first table.
pub(crate) async fn serve(tables: usize) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    println!("listening on {}", listener.local_addr()?);
    let messages = &*Vec::leak(vec![message(0), message(1)]);
    let (spectators, arrivals) = unbounded_channel();
    let mut arrivals = Some(arrivals);
    for _ in 0..tables {
        let players = vec![greet(&listener).await?, greet(&listener).await?];
        tokio::spawn(pass_moves(players, arrivals.take(), messages));
    }
    loop {
        spectators.send(greet(&listener).await?)?;
    }
}

async fn greet(listener: &TcpListener) -> io::Result<TcpStream> {
    let (mut socket, _) = listener.accept().await?;
    socket.set_nodelay(true)?;
    socket.write_all(b"seated\r\n").await?;
    Ok(socket)
}

/// The first two readers are the players.
async fn pass_moves(
    mut readers: Vec<TcpStream>,
    mut arrivals: Option<UnboundedReceiver<TcpStream>>,
    messages: &[String],
) -> io::Result<()> {
    let mut to_move = 0;
    while readers[to_move].read(&mut [0; 16]).await? > 0 {
        to_move = 1 - to_move;
        readers.extend(std::iter::from_fn(|| arrivals.as_mut()?.try_recv().ok()));
        for reader in &mut readers {
            reader.write_all(messages[to_move].as_bytes()).await?;
        }
    }
    Ok(())
}
