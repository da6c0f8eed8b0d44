package io.fedctl.cli.view;

/** A share of a whole, drawn in a few columns. */
final class Bar {
    private static final double TIGHT = 0.9;

    private Bar() {}

    /** What is in use, then what arrives, then what is free. Anything at all takes a cell. */
    static String of(double before, double after, int cells) {
        int used = filled(before, cells);
        int arriving = after > before ? Math.max(1, filled(after, cells) - used) : 0;
        used = Math.min(used, cells - arriving);
        return "█".repeat(used) + "▒".repeat(arriving) + "·".repeat(cells - used - arriving);
    }

    static String percent(double share) {
        return Double.isInfinite(share) ? "none there" : Math.round(share * 100) + "%";
    }

    static Colour colour(double share) {
        return share > 1 ? Colour.RED : share >= TIGHT ? Colour.YELLOW : Colour.PLAIN;
    }

    private static int filled(double share, int cells) {
        return share <= 0 ? 0 : (int) Math.max(1, Math.round(Math.min(1, share) * cells));
    }
}
