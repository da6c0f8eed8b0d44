<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.fedctl</groupId>
    <artifactId>fedctl-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>fedctl-kube</artifactId>
  <name>fedctl kube</name>
  <description>A Kubernetes client that behaves as kubectl does. It knows nothing of taints.</description>

  <dependencies>
    <dependency>
      <groupId>io.fedctl</groupId>
      <artifactId>fedctl-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- fabric8's client core over the JDK's HTTP client, which leaves Vert.x out. -->
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client-api</artifactId>
      <version>${fabric8.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-jdk</artifactId>
      <version>${fabric8.version}</version>
    </dependency>
    <!-- For socks5:// and https:// proxies, which the JDK's client cannot use. -->
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-client</artifactId>
      <version>12.1.15</version>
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
