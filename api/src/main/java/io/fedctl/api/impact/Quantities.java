package io.fedctl.api.impact;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes' resource quantities. */
public final class Quantities {
    public static final String CPU = "cpu";
    public static final String PODS = "pods";

    private static final Pattern QUANTITY = Pattern.compile(
            "([-+]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?)(?:([KMGTPE])i|([numkMGTPE]))?");
    private static final String BINARY = "KMGTPE";
    private static final BigDecimal KIBI = BigDecimal.valueOf(1024);

    private Quantities() {}

    /** Reads {@code 500m}, {@code 2Gi} and the like; an absent value is zero. */
    public static BigDecimal parse(JsonNode value) {
        Matcher quantity = QUANTITY.matcher(value.asText("0"));
        if (!quantity.matches()) {
            throw new NotModelledException("the quantity " + Words.quote(value.asText()));
        }
        BigDecimal number = new BigDecimal(quantity.group(1));
        if (quantity.group(2) != null) {
            return number.multiply(KIBI.pow(BINARY.indexOf(quantity.group(2)) + 1));
        }
        return quantity.group(3) == null
                ? number
                : number.scaleByPowerOfTen(3 * ("num kMGTPE".indexOf(quantity.group(3)) - 3));
    }

    /** The amount as Kubernetes writes it: {@code 7900m}, {@code 14} or {@code 1536Mi}. */
    public static String canonical(String resource, BigDecimal amount) {
        if (amount.stripTrailingZeros().scale() > 0) {
            return amount.movePointRight(3).setScale(0, RoundingMode.CEILING) + "m";
        }
        int power = 0;
        while (isBytes(resource)
                && amount.signum() != 0
                && power < BINARY.length()
                && amount.remainder(KIBI.pow(power + 1)).signum() == 0) {
            power++;
        }
        return scaled(amount, power, 0);
    }

    /** The amount rounded for people: {@code 7.9} or {@code 1.5Gi}. */
    public static String rounded(String resource, BigDecimal amount) {
        int power = 0;
        while (isBytes(resource) && power < BINARY.length() && amount.compareTo(KIBI.pow(power + 1)) >= 0) {
            power++;
        }
        return scaled(amount, power, power == 0 ? 3 : 1);
    }

    /** The amount with its noun: {@code 14 CPUs}, {@code 1 Pod} or {@code 2Gi of memory}. */
    public static String describe(String resource, BigDecimal amount) {
        String plural = amount.compareTo(BigDecimal.ONE) == 0 ? "" : "s";
        return rounded(resource, amount)
                + switch (resource) {
                    case CPU -> " CPU" + plural;
                    case PODS -> " Pod" + plural;
                    default -> " of " + resource;
                };
    }

    private static String scaled(BigDecimal amount, int power, int decimals) {
        return amount.divide(KIBI.pow(power), decimals, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                + (power == 0 ? "" : BINARY.charAt(power - 1) + "i");
    }

    private static boolean isBytes(String resource) {
        return resource.equals("memory") || resource.endsWith("storage") || resource.startsWith("hugepages-");
    }
}
