//! A figure as PNG, for programs that take no SVG.

use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Family, Query};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use crate::base::error::{Result, error};

/// Sharp on a projector, at the size at which a slide shows it.
const SCALE: f32 = 2.0;
const MAX_PIXELS: f32 = 60e6;

/// `None` if no font is installed.
static FONTS: LazyLock<Option<FontdbResolver>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // Text whose families are all missing is set in the serif one, or else left out.
    if fonts.query(&Query { families: &[Family::Serif], ..Query::default() }).is_none() {
        let (any, _) = fonts.faces().next()?.families.first()?.clone();
        fonts.set_serif_family(any);
    }
    Some(FontdbResolver::new(|| fonts))
});

pub(super) fn of_svg(svg: &str) -> Result<Vec<u8>> {
    let resolvers =
        Resolvers { font: FONTS.as_ref().ok_or_else(|| error!("png-no-fonts"))?, ..Resolvers::default() };
    let failed = |cause: &dyn std::fmt::Display| error!("cannot-write", cause = cause);
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|cause| failed(&cause))?;
    let [width, height] = [tree.size().width(), tree.size().height()];
    let scale = if width * height * SCALE * SCALE <= MAX_PIXELS { SCALE } else { 1.0 };
    let pixmap =
        (width * height <= MAX_PIXELS).then(|| Pixmap::new((width * scale) as u32, (height * scale) as u32));
    let mut pixmap = pixmap.flatten().ok_or_else(|| error!("png-too-large"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|cause| failed(&cause))
}
