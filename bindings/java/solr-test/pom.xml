<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.libhmm</groupId>
    <artifactId>libhmm-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>libhmm-solr-test</artifactId>
  <description>Runs the documented schema under Solr's test framework</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- Solr's framework shuffles its own set-up by the seed, and in some orders needs this source. -->
    <test.jvm>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dtests.seed=EC70BC3A113F130A -Djava.security.egd=file:/dev/./urandom</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.libhmm</groupId>
      <artifactId>libhmm-lucene</artifactId>
    </dependency>
    <dependency>
      <groupId>org.libhmm</groupId>
      <artifactId>libhmm</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.apache.solr</groupId>
      <artifactId>solr-test-framework</artifactId>
      <version>9.10.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
