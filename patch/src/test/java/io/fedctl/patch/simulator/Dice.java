package io.fedctl.patch.simulator;

import java.util.List;
import java.util.Random;

/** A seed's choices. */
record Dice(Random random) {
    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The flag, now and then. */
    String flag(int oneIn, String flag) {
        return oneIn(oneIn) ? " " + flag : "";
    }
}
