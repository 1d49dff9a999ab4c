"""Draws the table's speed-ups as bars."""

from html import escape

LABELS = 200  # pixels, as are the next
UNIT = 110  # for a speed-up of 1
LINE = 18
TOP = 52


def chart(speed_ups: dict[str, float], longest: int, title: str, subtitle: str) -> str:
    """An SVG image. Bars are cut off at `longest`, and keep their true figure."""
    width, bottom = LABELS + longest * UNIT + 60, TOP + LINE * len(speed_ups)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 28}" '
        'font-family="sans-serif" font-size="12" fill="#1f2328">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="12" y="22" font-size="15" font-weight="bold">{escape(title)}</text>',
        f'<text x="12" y="39" fill="#59636e">{escape(subtitle)}</text>',
    ]
    for line, (name, ratio) in enumerate(sorted(speed_ups.items(), key=lambda row: -row[1])):
        y, length = TOP + LINE * line, round(min(ratio, longest) * UNIT)
        colour = "#8fb8de" if ratio > longest else "#2f6fad"
        parts += [
            f'<text x="{LABELS - 8}" y="{y + 12}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LABELS}" y="{y + 1}" width="{length}" height="{LINE - 4}" fill="{colour}"/>',
            f'<text x="{LABELS + max(length, UNIT) + 5}" y="{y + 12}">{ratio:.{2 if ratio < 10 else 0}f}</text>',
        ]
    parts += [
        f'<path d="M{LABELS + UNIT} {TOP - 3}V{bottom + 3}" stroke="#d1242f"/>',
        f'<text x="{LABELS + UNIT}" y="{bottom + 17}" text-anchor="middle" fill="#d1242f">PyTorch</text>',
    ]
    return "\n".join([*parts, "</svg>\n"])
