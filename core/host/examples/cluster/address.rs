//! Nodes and addresses, as they are typed on the command line.

use std::net::ToSocketAddrs;
use std::str::FromStr;

/// Node 1 listens on the port after this one, unless it is given an address.
const BASE_PORT: u16 = 7100;

#[derive(Clone)]
pub struct NodeAddress {
    pub id: u64,
    pub address: String,
}

impl FromStr for NodeAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (id, address) = text.split_once('=').map_or((text, None), |(id, address)| (id, Some(address)));
        let id: u64 = id.trim().parse().map_err(|_| "write a node as 4, or as 4=127.0.0.1:7104")?;
        let address = match address {
            Some(address) => parse_address(address)?,
            None => {
                let port = u16::try_from(id).ok().and_then(|id| BASE_PORT.checked_add(id));
                format!("127.0.0.1:{}", port.ok_or("this id is too large for a default port, so add =HOST:PORT")?)
            }
        };
        Ok(Self { id, address })
    }
}

pub fn parse_address(text: &str) -> Result<String, String> {
    let text = text.trim();
    let mut resolved =
        text.to_socket_addrs().map_err(|error| format!("{error}. Write an address as 127.0.0.1:7101"))?;
    if resolved.any(|address| address.ip().is_unspecified() || address.port() == 0) {
        return Err("the other nodes connect to this address, so it must name one host and one port".into());
    }
    Ok(text.into())
}
