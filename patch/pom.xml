<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.fedctl</groupId>
    <artifactId>fedctl-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>fedctl-patch</artifactId>
  <name>fedctl patch</name>
  <description>Gets a change to a fleet without losing anyone else's.</description>

  <dependencies>
    <dependency>
      <groupId>io.fedctl</groupId>
      <artifactId>fedctl-karmada</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fedctl</groupId>
      <artifactId>fedctl-platforms</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fedctl</groupId>
      <artifactId>fedctl-kube</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.java-json-tools</groupId>
      <artifactId>json-patch</artifactId>
      <version>1.13</version>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.20.0</version>
      <scope>test</scope>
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
