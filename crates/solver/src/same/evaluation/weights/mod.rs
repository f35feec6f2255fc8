//! The trained networks, each read when a search first needs it.

use std::sync::LazyLock;

use super::network::Network;

pub static FEW_COLORS: LazyLock<Network> = LazyLock::new(|| read(include_bytes!("few-colors.bin")));

#[cfg(not(feature = "supplied-network"))]
pub static MANY_COLORS: LazyLock<Network> =
    LazyLock::new(|| read(include_bytes!("many-colors.bin")));

#[cfg(feature = "supplied-network")]
pub static MANY_COLORS: LazyLock<Network> =
    LazyLock::new(|| read(&SUPPLIER.get().expect("`supply_network` comes first")()));

#[cfg(feature = "supplied-network")]
static SUPPLIER: std::sync::OnceLock<fn() -> Vec<u8>> = std::sync::OnceLock::new();

/// Says where to get `many-colors.bin`, should a board of four colours or more be searched.
#[cfg(feature = "supplied-network")]
pub fn supply_network(fetch: fn() -> Vec<u8>) {
    SUPPLIER.get_or_init(|| fetch);
}

fn read(bytes: &[u8]) -> Network {
    Network::from_bytes(bytes).expect("the weights have the length of a network")
}
