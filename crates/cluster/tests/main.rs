mod answers;
mod built_in;
mod custom;
mod operator_page;
mod operators;
mod scalars;
mod support;
mod webhooks;
