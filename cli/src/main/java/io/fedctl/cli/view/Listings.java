package io.fedctl.cli.view;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Json;
import io.fedctl.cli.view.Table.Cell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What {@code get} prints. Each method says how many rows there were, and prints no headings over none.
 *
 * @param headings whether tables start with their column names
 */
public record Listings(Page page, Format format, boolean headings, Instant now) {
    /**
     * Prints objects of one platform.
     *
     * @param single whether one object was asked for by name, which is then printed without a List around it
     */
    public int objects(Platform platform, List<Resource> objects, boolean single) {
        if (format == Format.NAME) {
            objects.forEach(object -> page.line(Ref.of(platform.type(), object).toString()));
        } else if (format.isDocument() && single) {
            objects.forEach(object -> format.print(forPrinting(object), page));
        } else if (format.isDocument()) {
            printList("v1", "List", Json.lazyArray(objects, Listings::forPrinting), format, page);
        } else {
            List<Platform.Column> columns = platform.columns().stream()
                    .filter(column -> !column.wide() || format == Format.WIDE)
                    .toList();
            Stream<String> names = Stream.of(
                            Stream.of("NAME", "READY", "CORDONED"),
                            columns.stream().map(Platform.Column::heading),
                            Stream.of("TAINTS"))
                    .flatMap(part -> part);
            printTable(
                    Stream.concat(names, format == Format.WIDE ? Stream.of("LABELS") : Stream.empty())
                            .toList(),
                    objects.stream()
                            .map(object -> row(platform, columns, object))
                            .toList());
        }
        return objects.size();
    }

    public int taints(List<TaintRow> rows) {
        return rows(
                "TaintList",
                rows,
                TaintRow::toJson,
                TaintRow.headings(rows),
                row -> row.cells(now, format == Format.WIDE));
    }

    public int workloads(List<WorkloadRow> rows) {
        return rows(
                "WorkloadList",
                rows,
                WorkloadRow::toJson,
                WorkloadRow.headings(rows, format == Format.WIDE),
                row -> row.cells(now, format == Format.WIDE));
    }

    /** Like kubectl, leaves out the server's bookkeeping of field owners. */
    static JsonNode forPrinting(Resource object) {
        return object.with(null, "metadata", "managedFields").json();
    }

    /** The heading over the names of these objects. */
    static String nameHeading(Stream<Ref> refs) {
        return refs.anyMatch(ref -> !Platforms.federations().contains(Platforms.owning(ref.type())))
                ? "NAME"
                : "CLUSTER";
    }

    private List<Cell> row(Platform platform, List<Platform.Column> columns, Resource object) {
        String ready = platform.readiness(object, now);
        boolean cordoned = platform.cordon().isOn(object);
        List<Cell> row = new ArrayList<>(List.of(
                Cell.of(object.name()),
                new Cell(ready, ready.equals("True") ? Colour.GREEN : Colour.RED),
                new Cell(cordoned ? "yes" : "no", cordoned ? Colour.YELLOW : Colour.PLAIN)));
        columns.forEach(column -> row.add(Cell.of(column.value().apply(object))));
        row.add(Cell.of(object.taints().stream().map(Taint::toString).collect(joining(","))));
        if (format == Format.WIDE) {
            row.add(Cell.of(new TreeMap<>(object.labels())
                    .entrySet().stream().map(Object::toString).collect(joining(","))));
        }
        return row;
    }

    private <T> int rows(
            String kind,
            List<T> rows,
            Function<T, JsonNode> toJson,
            List<String> names,
            Function<T, List<Cell>> toCells) {
        if (format.isDocument()) {
            printList(Document.API_VERSION, kind, Json.lazyArray(rows, toJson), format, page);
        } else {
            printTable(names, rows.stream().map(toCells).toList());
        }
        return rows.size();
    }

    static void printList(String apiVersion, String kind, JsonNode items, Format format, Page page) {
        format.print(
                Json.object().put("apiVersion", apiVersion).put("kind", kind).set("items", items), page);
    }

    private void printTable(List<String> names, List<List<Cell>> rows) {
        Table table = new Table(headings && !rows.isEmpty() ? names : List.of());
        rows.forEach(table::add);
        table.print(page);
    }
}
