<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.fedctl</groupId>
    <artifactId>fedctl-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>fedctl-karmada</artifactId>
  <name>fedctl karmada</name>
  <description>Karmada's model, its scheduler, and the reconciler that moves workloads. Pure.</description>

  <dependencies>
    <dependency>
      <groupId>io.fedctl</groupId>
      <artifactId>fedctl-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.jayway.jsonpath</groupId>
      <artifactId>json-path</artifactId>
      <version>2.9.0</version>
    </dependency>
    <dependency>
      <groupId>io.fedctl</groupId>
      <artifactId>fedctl-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
