package io.fedctl.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.fedctl");
    /** The machinery behind a layer, and its answers, which count as part of it. */
    private static final Map<String, List<String>> MACHINERY = Map.of(
            "api.impact",
            List.of("api.internal", "api.diagnosis"),
            "patch.run",
            List.of("patch.internal.migration", "patch.internal.roll"));

    private static final List<String> LAYERS = List.of(
            "api.text",
            "api.taint",
            "api.resource",
            "api.edit",
            "api.impact",
            "api.platform",
            "api.plan",
            "api.report",
            "patch.merge",
            "patch.connect",
            "patch.fleet",
            "patch.history",
            "patch.move",
            "patch.run",
            "cli.output",
            "cli.internal.process",
            "cli.internal.args",
            "cli.internal.shell",
            "cli.command");

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            String[] later = LAYERS.stream()
                    .skip(i + 1L)
                    .flatMap(ArchitectureTest::packagesOf)
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAnyPackage(packagesOf(LAYERS.get(i)).toArray(String[]::new))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CLASSES);
        }
    }

    private static Stream<String> packagesOf(String layer) {
        return Stream.concat(Stream.of(layer), MACHINERY.getOrDefault(layer, List.of()).stream())
                .map(name -> "io.fedctl." + name + "..");
    }

    /** A package and its own internals may use each other, as the facade may use all of its module. */
    @Test
    void theRoomsInsideAPackageFormNoCycle() {
        slices().matching("io.fedctl.(*).(*).internal.(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
        slices().matching("io.fedctl.api.internal.(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("io.fedctl.patch")
                .and()
                .haveNameNotMatching(".*\\.(FleetClient|ChangeRequest).*")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("io.fedctl.patch.*..")
                        .and(JavaClass.Predicates.resideOutsideOfPackage("io.fedctl.patch.internal")))
                .check(CLASSES);
    }

    @Test
    void theCommandsThatTheFacadeHasCallNothingBelowIt() {
        noClasses()
                .that()
                .haveNameMatching(".*\\.(Drain|Restore|Roll|Uncordon|Status|Why|Resilience|Names|Question)Command.*")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "io\\.fedctl\\.(api\\.internal\\..*|api\\.impact\\.internal\\..*|patch\\.(run\\.)?internal\\..*|patch\\.run\\.(Run|Task|Drain|Replays))")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("io.fedctl.cli..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        ".*\\.(DrainRun|RestoreRun|ApprovedDrain|MigrationController|StatusReader|Explainer|Outages)")
                .check(CLASSES);
    }

    @Test
    void noPlatformsModelKnowsAnother() {
        slices().matching("io.fedctl.api.internal.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void theApiIsPure() {
        noClasses()
                .that()
                .resideInAPackage("io.fedctl.api..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.net\\..*|java\\.nio\\.file\\..*|java\\.io\\.File.*|java\\.time\\.Clock|java\\.lang\\.System")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CLASSES);
    }

    @Test
    void onlyTheConnectPackageKnowsFabric8AndOnlyCommandsKnowPicocli() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..patch.connect..")
                .and()
                .haveNameNotMatching(".*\\.(ApiServerFleet|FleetClient)")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackages("..cli.command", "..cli.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
    }

    @Test
    void theLibrarySetsNoSystemProperty() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.fedctl.cli..")
                .should()
                .callMethod(System.class, "setProperty", String.class, String.class)
                .check(CLASSES);
    }

    @Test
    void nothingPrintsOnItsOwn() {
        noClasses()
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CLASSES);
    }
}
