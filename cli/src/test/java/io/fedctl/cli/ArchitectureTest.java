package io.fedctl.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Taintable;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.kube.config.Kubeconfig;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.concurrent.Background;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.FileFleet;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Wait;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPackages("io.fedctl")
            .that(describe("are shipped", ArchitectureTest::isShipped));
    private static final String[] PURE = {"io.fedctl.api..", "io.fedctl.karmada..", "io.fedctl.platforms.."};

    @ParameterizedTest
    @CsvSource({
        "api,       api",
        "karmada,   api|karmada",
        "platforms, api|platforms",
        "kube,      api|kube",
        "patch,     api|karmada|platforms|kube|patch"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        noClasses()
                .that()
                .resideInAPackage("io.fedctl." + module + "..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.fedctl\\.(?!(" + allowed + ")\\.).*")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"api", "karmada", "platforms", "kube", "patch", "cli"})
    void thePackagesOfAModuleFormNoCycle(String module) {
        slices().assignedFrom(new PackagesOf(module)).should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noPackageIsCalledInternal() {
        noClasses().should().resideInAPackage("..internal..").check(CLASSES);
    }

    @Test
    void noPlatformsModelKnowsAnother() {
        slices().matching("io.fedctl.platforms.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void valuesAndRulesTouchNoNetworkFileClockOrThread() {
        noClasses()
                .that()
                .resideInAnyPackage(PURE)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(net\\..*|nio\\.file\\..*|io\\.File.*|time\\.Clock|lang\\.(System|Thread|Process.*))")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CLASSES);
    }

    @Test
    void theKubernetesClientKnowsNothingOfTaints() {
        noClasses()
                .that()
                .resideInAPackage("io.fedctl.kube..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.fedctl.api.*..")
                        .and(not(resideInAnyPackage("io.fedctl.api.text", "io.fedctl.api.resource")))
                        .or(belongToAnyOf(Cluster.class, Node.class, Taintable.class)))
                .check(CLASSES);
    }

    /** It opens a fleet, gives the facade its options, and shows the values that come back. */
    @Test
    void theCommandLineWorksOnAFleetOnlyThroughTheFacade() {
        noClasses()
                .that()
                .resideInAPackage("io.fedctl.cli..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.fedctl.patch.*..", "io.fedctl.kube.*..")
                        .and(not(resideInAnyPackage("..patch.connect", "..patch.move", "..patch.history")))
                        .and(not(belongToAnyOf(Fleet.class, ApiServerFleet.class, FileFleet.class, Kubeconfig.class)))
                        .and(not(belongToAnyOf(RunContext.class, Selection.class, Background.class)))
                        .and(not(belongToAnyOf(Outcome.class, Found.class, Wait.Ended.class))))
                .orShould()
                .callMethodWhere(describe(
                        "reads or writes a fleet",
                        call -> call.getTargetOwner().isAssignableTo(Inventory.class)
                                && !List.of("connect", "of", "inPlace", "warnings")
                                        .contains(call.getName())))
                .check(CLASSES);
    }

    @Test
    void onlyTheKubernetesClientUsesFabric8AndOnlyTheCommandLinePicocli() {
        noClasses()
                .that(not(resideInAnyPackage("io.fedctl.kube..")))
                .and(not(belongToAnyOf(ApiServerFleet.class, FleetClient.class)))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackages("io.fedctl.cli.command", "io.fedctl.cli.flags")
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

    /** Whether its source is in the module that its package names, and not among the tests. */
    private static boolean isShipped(JavaClass type) {
        String name = type.getName().replaceFirst("\\$.*", "");
        return Files.exists(
                Checkout.ROOT.resolve(name.split("\\.", -1)[2] + "/src/main/java/" + name.replace('.', '/') + ".java"));
    }

    /** Programs find {@code Cancellation} and {@code Deadline} beside the facade, but they are a leaf of their own. */
    private record PackagesOf(String module) implements SliceAssignment {
        @Override
        public SliceIdentifier getIdentifierOf(JavaClass type) {
            if (!type.getName().startsWith("io.fedctl." + module + ".")) {
                return SliceIdentifier.ignore();
            }
            return SliceIdentifier.of(
                    belongToAnyOf(Cancellation.class, Deadline.class).test(type) ? "time" : type.getPackageName());
        }

        @Override
        public String getDescription() {
            return "the packages of " + module;
        }
    }
}
