package probe;

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs classes in each world. A line holds a test, the world, and its calls or that it failed. */
public final class Worlds extends RunListener {
    private static int world;
    private static String test;
    private static int rows;
    private static boolean failed;

    /** Takes the number of worlds, and then classes of JUnit 4 or Jupiter. */
    public static void main(String[] arguments) throws ClassNotFoundException {
        JUnitCore junit = new JUnitCore();
        junit.addListener(new Worlds());
        for (; world < Integer.parseInt(arguments[0]); world++) {
            for (int i = 1; i < arguments.length; i++) {
                Class<?> tests = Class.forName(arguments[i]);
                if (!JupiterWorlds.run(tests)) {
                    junit.run(tests);
                }
            }
        }
    }

    /** JUnit tells no listener of a theory's rows, so the theory itself must call this. */
    public static void nextRow() {
        if (rows > 0) {
            finish(false);
        }
        rows++;
        World.begin(world);
    }

    static void start(String name) {
        test = name;
        rows = 0;
        failed = false;
        World.begin(world);
    }

    static void finish(boolean hasFailed) {
        String row = rows > 0 ? "[" + (rows - 1) : "";
        System.out.println(
                test + row + "\t" + world + "\t" + (hasFailed ? "failed" : World.calls()));
    }

    @Override
    public void testStarted(Description started) {
        start(started.getClassName() + "#" + started.getMethodName().split(":")[0]);
    }

    @Override
    public void testFailure(Failure failure) {
        failed = true;
    }

    @Override
    public void testFinished(Description finished) {
        finish(failed);
    }
}
