package org.libhmm.opensearch;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A copy of the real server with the plugin installed, on a free loopback port. */
final class Server {
  private static final int SECONDS_TO_START = 240;

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Path folder;
  private final Path home;
  private Process process;
  private String address;

  Server(Path folder) {
    this.folder = folder;
    home = folder.resolve("opensearch");
  }

  /** Returns where the plugin's files go. */
  Path files() {
    return home.resolve("config/analysis-hmm");
  }

  String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  void start(Path prefix, Path zip) throws Exception {
    // The JDK is copied too, as the server's user may have no way into the checkout.
    run("cp", "-a", prefix + "/libexec/opensearch", prefix + "/lib", ".");
    Files.createDirectories(home.resolve("plugins"));
    run(home + "/bin/opensearch-plugin", "install", zip.toUri().toString());
    Files.createDirectories(files());
    Files.writeString(
        home.resolve("config/opensearch.yml"),
        String.join(
            "\n",
            "network.host: 127.0.0.1",
            "http.port: 0",
            "transport.port: 0",
            "node.portsfile: true",
            "discovery.type: single-node",
            "cluster.routing.allocation.disk.threshold_enabled: false"));
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      // OpenSearch refuses to run as root.
      run("chown", "-R", "nobody:nogroup", ".");
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    command.add(home + "/bin/opensearch");
    process = launch(command);
    awaitPort();
  }

  private void awaitPort() throws Exception {
    Path ports = home.resolve("logs/http.ports");
    for (int tenths = 0; !Files.exists(ports); tenths++) {
      assertTrue(log(), process.isAlive() && tenths < 10 * SECONDS_TO_START);
      Thread.sleep(100);
    }
    address = "http://" + Files.readAllLines(ports).get(0);
    send(200, "GET /_cluster/health?wait_for_status=green");
  }

  void stop() throws InterruptedException {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    }
  }

  /** Sends "METHOD /path", with the lines after it as the body. 201 counts as 200. */
  String send(int status, String request) throws Exception {
    String[] parts = (request.strip() + "\n").split("[ \n]", 3);
    HttpResponse<String> response =
        client.send(
            HttpRequest.newBuilder(URI.create(address + parts[1]))
                .header("Content-Type", "application/json")
                .method(parts[0], HttpRequest.BodyPublishers.ofString(parts[2]))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    int actual = response.statusCode() == 201 ? 200 : response.statusCode();
    assertEquals(request + "\n" + response.body(), status, actual);
    return response.body();
  }

  private void run(String... command) throws Exception {
    int status = launch(List.of(command)).waitFor();
    assertEquals(log(), 0, status);
  }

  private Process launch(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("OPENSEARCH_"));
    builder.environment().put("OPENSEARCH_JAVA_HOME", folder + "/lib/jvm");
    builder.environment().put("OPENSEARCH_TMPDIR", folder.toString());
    builder.environment().put("OPENSEARCH_JAVA_OPTS", "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1");
    return builder.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
  }
}
