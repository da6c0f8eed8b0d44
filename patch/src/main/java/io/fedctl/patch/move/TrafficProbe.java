package io.fedctl.patch.move;

import java.time.Duration;

/** Asks a service as its users do, to tell whether they are being served. It is called from several threads at once. */
public interface TrafficProbe {
    /** An answer that takes longer has failed. */
    Duration TIMEOUT = Duration.ofSeconds(5);

    /** A GET on a fresh connection, which passes with a status of 2xx or 3xx. A login in the URL is sent as basic authentication. */
    static TrafficProbe http(String url) {
        return HttpProbe.of(url);
    }

    /** What messages and the Report call it, so it must hold no secret. */
    String name();

    /** Asks once. It fails by throwing, with a message that may be stored. */
    void ask() throws Exception;
}
