"""The cluster colours that the scene, the charts and the tables share."""

# The first seven are Okabe and Ito's. Each later one is as far as possible, in OKLab, from grey
# and from all before it, among the mid-light colours that show on both a dark and a light page.
COLOURS: tuple[str, ...] = (
    "#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#0072b2",
    "#f5c3fa", "#00f5cd", "#9146be", "#78c83c", "#be2d69", "#826e00", "#9682ff",
    "#eb8cff", "#ff9b96", "#b9cd96", "#96dcfa", "#00c8aa", "#969b32", "#916487",
    "#148cfa", "#008700", "#b9a5dc", "#ff6469", "#8cf073", "#c88c6e", "#5f64e1",
    "#0596b9", "#ffc8a5", "#2d7d78", "#be5fd2", "#a5553c", "#46aa28", "#cdc300",
    "#ff7dbe", "#7d7dc3", "#fa780f", "#cd5a69", "#91b482", "#ffbe4b", "#d24b9b",
    "#00e18c", "#a07d50", "#00d7eb", "#55aaa0", "#648c32", "#dcaf82", "#c83232",
    "#c38705",
)  # fmt: skip

UNASSIGNED = "#8b94a3"
