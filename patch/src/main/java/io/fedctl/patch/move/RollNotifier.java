package io.fedctl.patch.move;

/**
 * Tells people how a roll is going. It is called on a thread of its own, one event at a time and in order, so the roll never
 * waits for it. A call is interrupted after 30 seconds.
 */
@FunctionalInterface
public interface RollNotifier {
    /**
     * Sends one event.
     *
     * @throws Exception to have its message shown as a warning; the event is not sent again
     */
    void send(RollNotification event) throws Exception;
}
