mod blocks;
mod dumps;
mod errors;
mod output;
mod readers;
mod support;
mod values;
