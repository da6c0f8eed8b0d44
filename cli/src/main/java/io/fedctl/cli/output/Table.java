package io.fedctl.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns aligned as kubectl aligns them. An empty cell shows as {@code <none>}, so that awk finds every field. */
final class Table {
    record Cell(String text, Colour colour) {
        Cell {
            text = text.isEmpty() ? "<none>" : Page.printable(text);
        }

        static Cell of(String text) {
            return new Cell(text, Colour.PLAIN);
        }
    }

    private static final int GAP = 3;

    private final List<List<Cell>> rows = new ArrayList<>();

    Table(List<String> headings, boolean showHeadings) {
        if (showHeadings) {
            rows.add(headings.stream()
                    .map(heading -> new Cell(heading, Colour.BOLD))
                    .toList());
        }
    }

    void add(List<Cell> row) {
        rows.add(row);
    }

    void print(Page page) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<Cell> row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column))));
        }
        for (List<Cell> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                Cell cell = row.get(column);
                line.append(page.paint(cell.colour(), cell.text()));
                line.append(column == widths.length - 1 ? "\n" : " ".repeat(widths[column] - width(cell) + GAP));
            }
            page.verbatim(line.toString());
        }
    }

    private static int width(Cell cell) {
        return cell.text().codePointCount(0, cell.text().length());
    }
}
