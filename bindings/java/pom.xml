<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.libhmm</groupId>
  <artifactId>libhmm-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Hidden Markov models, Chinese word segmentation and part-of-speech tagging</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>core</module>
    <module>lucene</module>
    <module>opensearch</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>11</maven.compiler.release>
    <!-- These two are resolved in each module. -->
    <hmm.root>${project.basedir}/../../..</hmm.root>
    <!-- Holds a folder for each platform, such as linux-x86_64/libhmm_jni.so. -->
    <hmm.natives>${hmm.root}/build/bindings/java/natives</hmm.natives>
    <lucene.version>9.12.3</lucene.version>
    <!-- Short test runs end before the optimising compiler would pay off. -->
    <test.jvm>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.libhmm</groupId>
        <artifactId>libhmm</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.libhmm</groupId>
        <artifactId>libhmm</artifactId>
        <version>${project.version}</version>
        <type>test-jar</type>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>org.libhmm</groupId>
        <artifactId>libhmm-lucene</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.13.0</version>
          <configuration>
            <compilerArgs>
              <arg>-Xlint:all,-options,-path,-processing</arg>
              <arg>-Xdoclint:all,-missing</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.2</version>
          <configuration>
            <argLine>${test.jvm}</argLine>
            <systemPropertyVariables>
              <hmm.root>${hmm.root}</hmm.root>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.5.2</version>
          <configuration>
            <argLine>${test.jvm}</argLine>
            <systemPropertyVariables>
              <hmm.root>${hmm.root}</hmm.root>
            </systemPropertyVariables>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.3</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <!-- The modules with large dependencies are built on request. -->
  <profiles>
    <profile>
      <id>spark</id>
      <modules>
        <module>spark</module>
      </modules>
    </profile>
    <profile>
      <id>solr</id>
      <modules>
        <module>solr-test</module>
      </modules>
    </profile>
    <profile>
      <!-- Needs -Dopensearch.prefix: a conda environment that holds the server and its JDK. -->
      <id>server</id>
      <modules>
        <module>lucene10-test</module>
      </modules>
    </profile>
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks</module>
      </modules>
    </profile>
  </profiles>
</project>
