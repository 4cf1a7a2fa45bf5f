//! What the nodes, their disks and their clients do.

mod clients;
mod conf_changes;
mod guards;
mod rules;
mod safety;
mod snapshots;
mod timeline;
mod twins;
mod waiting;
