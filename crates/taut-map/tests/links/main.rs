//! Links, floors and one-way cells.

mod edits;
mod random;
mod reference;
mod routes;
mod stored;
