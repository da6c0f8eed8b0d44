package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Runbook;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The runbooks that need clusters which run Pods. */
class LiveRunbooksIT extends OnLiveDatabase {
    @Test
    void followsTheRunbooksForANightsMaintenanceAndForMovingADatabase() throws IOException {
        givenADatabase();
        HttpServer shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        shop.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        String url = "http://127.0.0.1:" + shop.getAddress().getPort() + "/products";
        Cli admin = adminAtNight().with("URL", url);
        Function<String, Ran> shell = line -> {
            log("$ " + line);
            return end(Unchecked.get(admin.process(List.of("bash", "-c", line))::start));
        };

        shop.start();
        try {
            kubectl("karmada", "label cluster member2 env=prod wave=1");
            kubectl("karmada", "label cluster member1 env=prod wave=2");
            assertThat(Runbook.follow("A night's maintenance", shell))
                    .containsSubsequence("upgrading member2", "paused", "upgrading member1");
        } finally {
            shop.stop(0);
            kubectl("karmada", "label clusters member1 member2 env- wave-");
        }

        assertThat(home.resolve("plan.md")).content().contains("StatefulSet", "pause");
        assertThat(home.resolve("done")).content().isEqualToIgnoringNewLines("""
                member2 off;member2 upgraded under 0 Pods;member2 on;
                member1 off;member1 upgraded under 0 Pods;member1 on;""");
        assertThat(home.resolve("ticket.md"))
                .content()
                .contains("CHG-1234", "data-db-0", url, "| Approval", "Verified:");
        assertThat(acknowledged("db-0")).anyMatch(write -> write.endsWith("member2"));
        assertEveryWriteIsOn("member1");

        assertThat(Runbook.follow("Move a database", shell))
                .containsSubsequence("pause", "cluster/member1 drained", "cluster/member1 restored");
        assertEveryWriteIsOn("member1");
    }

    /** Has what the runbook asks for, in a time zone where it is just past midnight. The scripts note their calls in {@code done}. */
    private Cli adminAtNight() {
        Cli admin = new Cli(home);
        Map.of("switch.sh", "echo \"$FEDCTL_CLUSTER $FEDCTL_TRAFFIC;\" >>done", "upgrade.sh", """
                        echo "upgrading $FEDCTL_CLUSTER"
                        pods=$(%1$s/kubectl --kubeconfig "%1$s/$FEDCTL_CLUSTER.conf" -n %2$s get pods -o name)
                        echo "$FEDCTL_CLUSTER upgraded under $(echo $pods | wc -w) Pods;" >>done""".formatted(
                                karmada.kubeconfig().getParent(), namespace))
                .forEach((name, script) ->
                        admin.file(name, "#!/bin/sh -e\n" + script).toFile().setExecutable(true));
        int hour = LocalTime.now(ZoneOffset.UTC).getHour();
        return admin.with("PATH", Checkout.ROOT + ":" + System.getenv("PATH"))
                .with("KUBECONFIG", karmada.kubeconfig())
                .with("FEDCTL_MOVER_IMAGE", "mover")
                .with("ZONE", ZoneOffset.ofHours(hour < 12 ? -hour : 24 - hour));
    }
}
