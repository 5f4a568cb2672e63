//! Line icons on a 16-unit grid. They are decoration: whatever holds one also says its meaning in words.

use yew::html::IntoPropValue;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Alert,
    Bolt,
    Check,
    Copy,
    Cross,
    Dash,
    Down,
    Download,
    Folder,
    Info,
    Left,
    Link,
    Loop,
    Open,
    Pause,
    Pencil,
    Play,
    Plus,
    Question,
    Redo,
    Reply,
    Right,
    Target,
    Theme,
    Trash,
    Undo,
    Wrench,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Icon::Alert => "M8 3v6M8 12.6v.1",
            Icon::Bolt => "M9 1.8 3.5 9H8l-1 5.2L12.5 7H8z",
            Icon::Check => "m3 8.5 3.3 3.3L13 4.5",
            Icon::Copy => "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
            Icon::Cross => "m4 4 8 8M12 4l-8 8",
            Icon::Dash => "M5 8h6",
            Icon::Down => "m4 6 4 4 4-4",
            Icon::Download => "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M2.5 11v2.5h11V11",
            Icon::Folder => "M2 3.5h4L7.5 5H14v7.5H2z",
            Icon::Info => "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M8 7.5V11M8 5v.1",
            Icon::Left => "m10 3.5-4.5 4.5 4.5 4.5",
            Icon::Link => {
                "m6.3 9.7 3.4-3.4M7.3 4.3l1-1a3.1 3.1 0 0 1 4.4 4.4l-1 1M8.7 11.7l-1 1a3.1 3.1 0 0 1-4.4-4.4l1-1"
            }
            Icon::Loop => "M13 8a5 5 0 1 1-1.8-3.8M12 1.5v3.2H8.8",
            Icon::Open => "M8 10.5v-8M4.8 5.5 8 2.3l3.2 3.2M2.5 10v3.5h11V10",
            Icon::Pause => "M5.5 3.5v9M10.5 3.5v9",
            Icon::Pencil => "m2.5 13.5.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6z",
            Icon::Play => "M5 3v10l8-5z",
            Icon::Plus => "M8 3v10M3 8h10",
            Icon::Question => "M5.3 5.7a2.7 2.7 0 1 1 4 2.4C8.5 8.5 8 9 8 9.8M8 12.9v.1",
            Icon::Redo => "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
            Icon::Undo => "M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
            Icon::Reply => "M2.5 3h11v8H7.5l-3 2.5V11h-2z",
            Icon::Target => "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M8 1v4M8 11v4M1 8h4M11 8h4",
            Icon::Wrench => {
                "M13.8 4.6a3.6 3.6 0 0 1-4.7 4.3l-4.4 4.4a1.4 1.4 0 0 1-2-2l4.4-4.4a3.6 3.6 0 0 1 4.3-4.7L9.5 4.5l2 2z"
            }
            Icon::Right => "m6 3.5 4.5 4.5L6 12.5",
            Icon::Theme => "M13.5 9.5a6 6 0 0 1-7-7 6 6 0 1 0 7 7",
            Icon::Trash => "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
        }
    }
}

impl From<Icon> for Html {
    fn from(icon: Icon) -> Html {
        html! { <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true"><path d={icon.path()} /></svg> }
    }
}

impl IntoPropValue<Html> for Icon {
    fn into_prop_value(self) -> Html {
        self.into()
    }
}
