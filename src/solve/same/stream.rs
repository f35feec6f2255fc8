//! Playing a stream of boards on all threads, in order.

use std::io::Write;

use crate::formats::same::{Judge, transcript};
use crate::formats::{Located, Output};
use crate::model::same::Board;
use crate::model::{Certificate, Origin};
use crate::pipeline::try_map_in_order;
use crate::{Error, Resources, Result, engine};

/// Writes each board's greedy transcript. It stops at the first bad board, after those before it.
pub fn write_transcripts(
    boards: impl Iterator<Item = Result<Located<Board>>> + Send,
    judge: Judge,
    resources: &Resources,
    output: &mut Output,
) -> Result<()> {
    let play = |(): &mut (), (board, number): (Result<Located<Board>>, u64)| -> Result<_> {
        resources.check()?;
        Ok(transcript(number, &engine::same::greedy(resources.backend(), &board?.value), judge))
    };
    try_map_in_order(
        resources,
        boards.zip(1..),
        |_| (),
        play,
        |text| {
            output.write_all(&text?).map_err(Error::io(output.name()))?;
            output.flush_if_due()
        },
    )
}

/// Certifies greedy play on each board.
pub fn certify_each(
    boards: impl Iterator<Item = Result<Located<Board>>> + Send,
    resources: &Resources,
    mut sink: impl FnMut(Certificate) -> Result<()> + Send,
) -> Result<()> {
    let certify = |(): &mut (), (board, ordinal): (Result<Located<Board>>, u64)| -> Result<_> {
        resources.check()?;
        let certificate = Certificate::Same(super::certify(resources.backend(), board?.value));
        Ok(certificate.with_origin(Origin::user_board("certify", ordinal)))
    };
    try_map_in_order(resources, boards.zip(1..), |_| (), certify, |certificate| sink(certificate?))
}
