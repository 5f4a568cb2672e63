mod blocks;
mod random;
mod readers;
mod support;
mod values;
