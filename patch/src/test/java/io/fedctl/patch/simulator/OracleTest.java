package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static io.fedctl.patch.simulator.Template.claim;
import static io.fedctl.patch.simulator.Template.configMap;
import static io.fedctl.patch.simulator.Template.deployment;
import static io.fedctl.patch.simulator.Template.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The oracle must not inherit the product's mistakes, and must be able to fail. */
class OracleTest {
    private static final Pattern OURS = Pattern.compile("io/fedctl/[\\w/$]+");

    @Test
    void neitherItNorTheWorldThatItReadsUsesAClassOfTheProduct() throws IOException {
        Set<String> reached = new TreeSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(Oracle.class.getName().replace('.', '/')));
        while (!open.isEmpty()) {
            String name = open.pop();
            if (reached.add(name)) {
                assertThat(name).startsWith("io/fedctl/patch/simulator/");
                try (InputStream bytes = Oracle.class.getResourceAsStream("/" + name + ".class")) {
                    OURS.matcher(new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1))
                            .results()
                            .map(MatchResult::group)
                            .forEach(open::push);
                }
            }
        }

        assertThat(reached)
                .anyMatch(name -> name.endsWith("/RollOracle"))
                .anyMatch(name -> name.endsWith("/Controllers"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            web    | {spec: {clusters: [{name: 'b', replicas: 2}]}} | invariant 1
            data   | {spec: {requiredBy: null}}                     | invariant 2
            config | {spec: {requiredBy: null}}                     | invariant 3
            writer | {spec: {clusters: [{name: 'b', replicas: 1}]}} | single writer
            report | {spec: {clusters: [{name: 'b', replicas: 1}]}} | finished work
            """)
    void objectsToACarelessWrite(String name, String patch, String objection) {
        try (Simulation simulation = new Simulation(0)) {
            World world = simulation.world;
            Template web = deployment("web", 2).placed(Policy.DIVIDED.onAtMost(1));
            Template report = job("report").placed(Policy.DIVIDED).in("batch");
            Template writer = deployment("writer", 1).placed(Policy.DIVIDED).purgedDirectly();
            for (Template workload : List.of(web, report, writer)) {
                world.add(workload);
                world.server.patch(
                        workload.path(),
                        Raw.setting("spec", "clusters", BindingJson.targets("a=" + workload.replicas)),
                        Author.OWNER);
            }
            Stream.of(claim("data"), configMap("config")).forEach(need -> world.add(need.following(web)));
            world.settle();
            world.copiesOf(report).forEach(Copy::finish);
            world.await(10 * Timeline.SECOND, () -> false);
            Template victim = world.templates.stream()
                    .filter(each -> each.name.equals(name))
                    .findFirst()
                    .orElseThrow();
            long now = world.time.now();

            world.server.patch(
                    victim.path(),
                    json(patch),
                    new Author("p1", new Run("p1", Command.of("drain a --accept restarts-work"), now), now));

            assertThatThrownBy(world::settle).hasMessageStartingWith(objection);
        }
    }
}
