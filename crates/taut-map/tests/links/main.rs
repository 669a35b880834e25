//! Links, floors and one-way cells.

mod edits;
mod one_way;
mod random;
mod reference;
mod routes;
mod stored;
