mod blocks;
mod readers;
mod support;
mod values;
