"""The headline ratios as an SVG bar chart. Its colours read on light and on dark pages."""
from xml.sax.saxutils import escape

INK, BAR = "#788391", "#e08a1e"
WIDTH, LEFT, RIGHT, TOP, PITCH = 640, 245, 60, 40, 28


def text(x, y, words, attributes=""):
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def bar_chart(rows):
    baseline = "Blend2D" if any("blend2d_ratio" in row for row in rows) else "Cairo"
    key = f"{baseline.lower()}_ratio"
    bars = [(row["title"].replace("`", ""), row[key]) for row in rows if key in row]
    unit = (WIDTH - LEFT - RIGHT) / max(1, *(ratio for _, ratio in bars))
    bottom = TOP + PITCH * len(bars)
    title = f"Frames a second, as a multiple of the {baseline} baseline's (one thread)"
    parts = [f"<title>{title}</title>", text(WIDTH / 2, 20, title, 'text-anchor="middle" font-weight="bold"')]
    for i, (label, ratio) in enumerate(bars):
        y = TOP + PITCH * i
        parts += [text(LEFT - 10, y + 15, label, 'text-anchor="end"'),
                  f'<rect x="{LEFT}" y="{y}" width="{ratio * unit:.1f}" height="20" rx="2" fill="{BAR}"/>',
                  text(LEFT + max(ratio, 1) * unit + 6, y + 15, f"{ratio:.2f}×", 'font-weight="bold"')]
    parts += [f'<path d="M{LEFT + unit:.1f} {TOP - 6}V{bottom}" stroke="{INK}" stroke-width="1.5"/>',
              text(LEFT + unit, bottom + 16, f"{baseline}: 1×", 'text-anchor="middle"')]
    size = f'width="{WIDTH}" height="{bottom + 26}" viewBox="0 0 {WIDTH} {bottom + 26}"'
    style = f'font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} {style}>', *parts, "</svg>\n"])
