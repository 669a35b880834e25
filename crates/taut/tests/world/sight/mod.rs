//! Sight and contact, against the reference's distances and crossings.

mod casts;
mod contact;
mod outlines;
mod visibility;
