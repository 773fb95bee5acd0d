<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.libhmm</groupId>
    <artifactId>libhmm-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>analysis-hmm</artifactId>
  <description>Chinese analysis by libhmm</description>

  <properties>
    <!-- The server that the zip installs on. -->
    <opensearch.version>3.5.0</opensearch.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.libhmm</groupId>
      <artifactId>libhmm-lucene</artifactId>
    </dependency>
    <!-- The analysis interfaces are those of 3.x, and Java 17 can compile against these. -->
    <dependency>
      <groupId>org.opensearch</groupId>
      <artifactId>opensearch</artifactId>
      <version>2.19.6</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.libhmm</groupId>
      <artifactId>libhmm</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <descriptors>
            <descriptor>src/main/assembly/plugin.xml</descriptor>
          </descriptors>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>server</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <plugin.zip>${project.build.directory}/${project.build.finalName}.zip</plugin.zip>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
