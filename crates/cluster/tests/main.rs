mod answers;
mod built_in;
mod custom;
mod scalars;
mod support;
mod webhooks;
