//! Playing a stream of boards on all threads, in order.

use crate::formats::Located;
use crate::formats::same::{Judge, transcript};
use crate::model::same::Board;
use crate::model::{Certificate, Origin};
use crate::pipeline::try_map_in_order;
use crate::{Resources, Result, engine};

/// Writes each board's greedy transcript. It stops at the first bad board, after those before it.
pub fn write_transcripts(
    boards: impl Iterator<Item = Result<Located<Board>>> + Send,
    judge: Judge,
    resources: &Resources,
    mut sink: impl FnMut(&[u8]) -> Result<()> + Send,
) -> Result<()> {
    let play = |(): &mut (), (board, number): (Result<Located<Board>>, u64)| -> Result<_> {
        resources.check()?;
        Ok(transcript(number, &engine::same::greedy(resources.backend(), &board?.value), judge))
    };
    try_map_in_order(resources, boards.zip(1..), |_| (), play, |text| sink(&text?))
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
