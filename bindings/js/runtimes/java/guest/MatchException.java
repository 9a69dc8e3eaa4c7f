package java.lang;

/** Our javac is that of Java 21, which ends a switch over all of an enum with this. */
public final class MatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MatchException(String message, Throwable cause) {
        super(message, cause);
    }
}
