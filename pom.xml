<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.hpmon</groupId>
  <artifactId>hpmon-parent</artifactId>
  <version>1.2.0</version>
  <packaging>pom</packaging>
  <name>HyperPod Monitor</name>

  <!-- The parent of cli and e2e. functions has none, so its versions and lint profile stand there too. -->
  <modules>
    <module>functions</module>
    <module>cli</module>
    <module>e2e</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <aws.variables>AWS_PROFILE,AWS_REGION,AWS_DEFAULT_REGION,AWS_SESSION_TOKEN,AWS_USE_FIPS_ENDPOINT,AWS_USE_DUALSTACK_ENDPOINT,AWS_ENDPOINT_URL,AWS_DEFAULTS_MODE,AWS_RETRY_MODE,AWS_MAX_ATTEMPTS,AWS_AUTH_SCHEME_PREFERENCE,AWS_ACCOUNT_ID_ENDPOINT_MODE,AWS_ENABLE_ENDPOINT_DISCOVERY</aws.variables>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>software.amazon.awssdk</groupId>
        <artifactId>bom</artifactId>
        <version>2.40.2</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <environmentVariables>
              <AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED>
              <AWS_ACCESS_KEY_ID>test</AWS_ACCESS_KEY_ID>
              <AWS_SECRET_ACCESS_KEY>test</AWS_SECRET_ACCESS_KEY>
              <!-- No setting of the user's may reach a test. -->
              <AWS_CONFIG_FILE>${project.build.directory}/none</AWS_CONFIG_FILE>
              <AWS_SHARED_CREDENTIALS_FILE>${project.build.directory}/none</AWS_SHARED_CREDENTIALS_FILE>
            </environmentVariables>
            <excludedEnvironmentVariables>${aws.variables}</excludedEnvironmentVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <inherited>false</inherited>
        <configuration>
          <java>
            <includes>
              <include>*/src/*/java/**/*.java</include>
            </includes>
            <googleJavaFormat>
              <version>1.28.0</version>
              <reflowLongStrings>true</reflowLongStrings>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-processing,-serial,-path,-classfile,-options</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.12.10</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.hpmon -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=io.hpmon</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
