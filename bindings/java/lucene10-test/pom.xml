<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.libhmm</groupId>
    <artifactId>libhmm-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>libhmm-lucene10-test</artifactId>
  <description>Runs the Lucene jar and its tests, as they were compiled for Lucene 9, on Lucene 10</description>

  <properties>
    <lucene.version>10.3.2</lucene.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.libhmm</groupId>
      <artifactId>libhmm-lucene</artifactId>
    </dependency>
    <dependency>
      <groupId>org.libhmm</groupId>
      <artifactId>libhmm-lucene</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.libhmm</groupId>
      <artifactId>libhmm</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-test-framework</artifactId>
      <version>${lucene.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-analysis-common</artifactId>
      <version>${lucene.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-highlighter</artifactId>
      <version>${lucene.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-queryparser</artifactId>
      <version>${lucene.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Lucene 10 needs Java 21. -->
          <jvm>${opensearch.prefix}/lib/jvm/bin/java</jvm>
          <argLine>${test.jvm} --enable-native-access=ALL-UNNAMED</argLine>
          <dependenciesToScan>org.libhmm:libhmm-lucene</dependenciesToScan>
          <failIfNoTests>true</failIfNoTests>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
